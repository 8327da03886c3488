import { Stack, Text, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import { scoreLabel } from "../../core/levels/target.ts";
import { optionsFor, wordsIn } from "../../core/simplify/option.ts";
import type { Suggestion } from "../../core/simplify/suggestion.ts";
import type { Edit } from "../../core/text/diff.ts";
import { sliceOf } from "../../core/text/span.ts";
import type { Review } from "../state/review.ts";

/** The other safe wordings of a sentence or a paragraph, which now reads as `current`. */
export function Wordings({
  review,
  suggestion,
  current,
}: {
  review: Review;
  suggestion: Suggestion;
  current: Edit;
}): ReactNode {
  const { blockId, source, target } = suggestion;
  const others = optionsFor(suggestion, current).filter(({ text }) => wordsIn(text) !== wordsIn(current.text));
  if (!others.length)
    return (
      <Text size="sm" className="quiet" mt={6}>
        No other wording passed the fact check.
      </Text>
    );
  return (
    <Stack gap={2} mt={6} role="group" aria-label="Other wordings">
      {others.map((option) => (
        <UnstyledButton
          key={option.text}
          className="wording"
          onClick={() => review.reword(blockId, source, [option], false)}
        >
          <b>{scoreLabel(option.score, target)}</b>
          <span>{wordsIn(option.text)}</span>
          <small className="quiet">
            {wordsIn(option.text) === wordsIn(sliceOf(source, option))
              ? "The original"
              : `Meaning ${Math.round(option.meaning)}%`}
          </small>
        </UnstyledButton>
      ))}
    </Stack>
  );
}
