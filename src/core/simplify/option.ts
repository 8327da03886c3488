import { distance } from "fastest-levenshtein";
import { OBJECT } from "../document/node.ts";
import type { Edit } from "../text/diff.ts";
import { type Span, sliceOf } from "../text/span.ts";
import type { Option } from "./rewrite.ts";
import type { Suggestion } from "./suggestion.ts";

/** A difference in level that a reader would notice. */
const NOTICEABLE = 0.05;

export const wordsIn = (text: string): string => text.replaceAll(OBJECT, "");

/** Hardest first. */
export const optionsFor = ({ options }: Suggestion, { start, end }: Span): Option[] =>
  options.filter((option) => option.start === start && option.end === end);

/** The measured option that a part now reads as, or else the original's. */
export function optionOf(suggestion: Suggestion, part: Edit): Option | undefined {
  const reading = (text: string) =>
    optionsFor(suggestion, part).find((option) => wordsIn(option.text) === wordsIn(text));
  return reading(part.text) ?? reading(sliceOf(suggestion.source, part));
}

/** The next option down from a part's wording. */
export const simpler = (suggestion: Suggestion, part: Edit): Edit | undefined =>
  optionsFor(suggestion, part).find(
    ({ score }) => score < (optionOf(suggestion, part)?.score ?? Infinity) - NOTICEABLE,
  );

/** The next option toward the original, which is the last. */
export function closer(suggestion: Suggestion, part: Edit): Edit | undefined {
  const source = sliceOf(suggestion.source, part);
  const away = ({ text }: Edit): number => distance(wordsIn(source), wordsIn(text));
  return [...optionsFor(suggestion, part), { start: part.start, end: part.end, text: source }]
    .filter((option) => away(option) < away(part))
    .sort((a, b) => away(b) - away(a))[0];
}
