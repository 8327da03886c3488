import { Fragment, type ReactNode } from "react";
import { OBJECT } from "../../core/document/node.ts";
import type { Flag } from "../../core/meaning/flag.ts";
import { editsBetween } from "../../core/text/diff.ts";
import { contains, type Span } from "../../core/text/span.ts";

/** A picture or a note mark, in a view that has only words. */
export const shown = (text: string): string => text.replaceAll(OBJECT, "°");

/** A stretch of a text, with the flagged words marked. */
function Stretch({ text, span, flagged }: { text: string; span: Span; flagged: Span[] }): ReactNode {
  const inside = flagged.flatMap(({ start, end }) => [start, end]).filter((at) => at > span.start && at < span.end);
  const cuts = [...new Set([span.start, ...inside, span.end])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, i) => {
    const words = shown(text.slice(cuts[i], end));
    return flagged.some((flag) => contains(flag, { start: cuts[i], end })) ? <mark key={end}>{words}</mark> : words;
  });
}

interface Props {
  before: string;
  after: string;
  /** Default: both, in one line. */
  side?: "before" | "after";
  flags?: Flag[];
}

/** What goes is struck out, and what comes is underlined. */
export function Difference({ before, after, side, flags = [] }: Props): ReactNode {
  const [lost, made] = [flags.flatMap(({ source }) => source ?? []), flags.flatMap(({ output }) => output ?? [])];
  const old = (start: number, end: number): ReactNode => <Stretch text={before} span={{ start, end }} flagged={lost} />;
  const fresh = (start: number, end: number): ReactNode => (
    <Stretch text={after} span={{ start, end }} flagged={made} />
  );
  let [read, written] = [0, 0];
  return [...editsBetween(before, after), { start: before.length, end: before.length, text: "" }].map((edit) => {
    const [from, to, at] = [read, written, written + edit.start - read];
    [read, written] = [edit.end, at + edit.text.length];
    return (
      <Fragment key={`${from} ${to} ${written}`}>
        {side === "before" ? old(from, edit.start) : fresh(to, at)}
        {side !== "after" && edit.end > edit.start && <del>{old(edit.start, edit.end)}</del>}
        {side !== "before" && edit.text && <ins>{fresh(at, written)}</ins>}
      </Fragment>
    );
  });
}
