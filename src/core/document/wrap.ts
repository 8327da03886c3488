const NARROWEST = 38;
const WIDEST = 135;
export const LONGEST_VERSE_LINE = 65;

export const endsSentence = (line: string): boolean => /[.!?…:]["'”’»)\]*_]*$/.test(line.slice(-8));

/**
 * Tells a line that was broken to fit a margin from one that the writer ended. Give it all the lines of a text, trimmed;
 * it returns a test of whether `next` carries on from `line`.
 */
export function wrapTest(lines: string[]): (line: string, next: string) => boolean {
  const width = lines.reduce((widest, line) => (line.includes(" ") ? Math.max(widest, line.length) : widest), 0);
  const full = (line: string, next: string): boolean => line.length + 1 + next.search(/[\s-]|$/) > width - 2;
  const breaks = lines.slice(1).flatMap((next, i) => (next && lines[i] ? [{ line: lines[i], next }] : []));
  const midSentence = breaks.filter(({ line }) => !endsSentence(line));
  // Verse breaks mid-sentence too, but short of the margin, or before a capital.
  const atMargin = midSentence.filter(({ line, next }) => full(line, next));
  const beforeSmall = atMargin.filter(({ next }) => /^\P{Lu}/u.test(next));
  const wrapped =
    width >= NARROWEST && width <= WIDEST && beforeSmall.length > 0 && atMargin.length >= midSentence.length * 0.6;
  return (line, next) =>
    (wrapped && full(line, next)) || (line.length > 50 && !endsSentence(line) && /^\p{Ll}/u.test(next));
}
