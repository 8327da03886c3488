import { type Edit, editsBetween } from "../../../core/text/diff.ts";
import { overlaps, type Span, shifted, sliceOf } from "../../../core/text/span.ts";

const JOINED = /^[\p{L}\p{N}]{2}$/u;

/** Where `phrase` stands in `text`, other than as part of a word. */
export function placesOf(phrase: string, text: string): number[] {
  const places: number[] = [];
  const splitsWord = (at: number): boolean => at > 0 && JOINED.test(text.slice(at - 1, at + 1));
  for (let at = text.indexOf(phrase); at >= 0; at = text.indexOf(phrase, at + phrase.length))
    if (!splitsWord(at) && !splitsWord(at + phrase.length)) places.push(at);
  return places;
}

/**
 * Whole-word edits that go round some spans of `before` wherever `after` still has their text in the same order, even if
 * fewer words would change by typing them again. `ranks` are lists of spans in order; an earlier list has its way first.
 */
export function editsAround(before: string, after: string, ranks: Span[][]): Edit[] {
  const edits = editsBetween(before, after);
  const isHit = (span: Span): boolean => edits.some((edit) => overlaps(edit, span));
  if (!ranks.some((spans) => spans.some(isHit))) return edits;
  const [spans, ...lower] = ranks;
  const stretches: Edit[][] = [];
  let [from, newFrom] = [0, 0];
  const editUpTo = (to: number, newTo: number): void => {
    const inside = lower.map((rank) =>
      rank.filter(({ start, end }) => start >= from && end <= to).map((span) => shifted(span, -from)),
    );
    stretches.push(
      editsAround(before.slice(from, to), after.slice(newFrom, newTo), inside).map((edit) => shifted(edit, from)),
    );
  };
  for (const span of spans) {
    const phrase = sliceOf(before, span);
    const [places, newPlaces] = [placesOf(phrase, before), placesOf(phrase, after)];
    const matched = newPlaces.length === places.length || (newPlaces.length > places.length && isHit(span));
    const at = matched ? newPlaces[places.indexOf(span.start)] : undefined;
    if (at === undefined || at < newFrom || span.start < from) continue;
    editUpTo(span.start, at);
    [from, newFrom] = [span.end, at + phrase.length];
  }
  editUpTo(before.length, after.length);
  return stretches.flat();
}
