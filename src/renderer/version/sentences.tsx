import { Fragment, type ReactNode } from "react";
import type { DecidedPart, Suggestion } from "../../core/simplify/suggestion.ts";
import { sliceOf } from "../../core/text/span.ts";
import { Difference, shown } from "./difference.tsx";

interface Props {
  suggestion: Suggestion;
  side?: "before" | "after";
  picked?: DecidedPart;
  onPick(part: DecidedPart): void;
}

/** A paragraph as one side of a version, or as both. A click on a sentence picks it. */
export function Sentences({ suggestion: { source, parts }, side, picked, onPick }: Props): ReactNode {
  function sentence(part: DecidedPart): ReactNode {
    const before = sliceOf(source, part);
    const state = part.text === before ? "same" : part.decision;
    const plain = state === "same" || state === "rejected";
    // Once it is accepted, the version reads as it will be printed.
    const clean = state === "accepted" && side !== "before";
    return (
      // biome-ignore lint/a11y/useSemanticElements: a button cannot wrap across lines
      <span
        role="button"
        tabIndex={side === "before" || state === "same" ? -1 : 0}
        aria-pressed={part === picked}
        className="sentence"
        data-state={state}
        onClick={() => onPick(part)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" && event.key !== " ") return;
          event.preventDefault();
          onPick(part);
        }}
      >
        {plain ? (
          shown(before)
        ) : (
          <Difference before={clean ? part.text : before} after={part.text} side={side} flags={part.flags} />
        )}
      </span>
    );
  }
  return (
    <p className="words">
      {parts.map((part, i) => (
        <Fragment key={part.start}>
          {shown(source.slice(parts[i - 1]?.end ?? 0, part.start))}
          {sentence(part)}
        </Fragment>
      ))}
      {shown(source.slice(parts.at(-1)?.end ?? 0))}
    </p>
  );
}
