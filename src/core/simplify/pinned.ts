import { BRACKETS } from "../text/bracket.ts";
import { editsBetween } from "../text/diff.ts";
import { findQuotations } from "../text/quotation.ts";
import { overlaps, type Span, spansOf } from "../text/span.ts";

const placesOf = (pinned: string[], text: string): Span[] =>
  pinned.flatMap((words) => spansOf(text, new RegExp(RegExp.escape(words), "g")));

/** Whether a rewrite touches any of the words that must stay where they are. */
export function movesAny(pinned: string[], source: string, output: string): boolean {
  const places = placesOf(pinned, source);
  return (
    places.length > 0 && editsBetween(source, output).some((edit) => places.some((place) => overlaps(edit, place)))
  );
}

/** Where nothing may be spelt out or explained. */
export const closedIn = (text: string, pinned: string[]): Span[] => [
  ...findQuotations(text),
  ...spansOf(text, BRACKETS),
  ...placesOf(pinned, text),
];
