import { LONGEST_VERSE_LINE } from "../../../../core/document/wrap.ts";
import { median, shareOf, shareX, widthOf } from "./box.ts";
import { type Marker, markerOf } from "./marker.ts";
import { type Figure, isLine, type Line, type Piece, type Table } from "./page.ts";
import { hasLetters, isFinished, runsOn, startsSmall } from "./row.ts";

export interface Paragraph {
  kind: "paragraph";
  lines: Line[];
  /** The lines that the writer, not the margin, began: those of verse or an address. */
  breaks: Set<Line>;
  marker?: Marker;
}

export type Block = Paragraph | Figure | Table;

/** What the lines around one say about it. */
interface Setting {
  /** The line under it, if the next one follows at the usual distance. */
  under?: Line;
  /** The next line's first word would not have fitted on it. */
  full: boolean;
  /** It is among lines that a margin broke. */
  wrapped: boolean;
}

const CAPTION = /^(?:fig(?:ure|\.)|table|photo|map|source)\b ?[\d:]/i;
const LEADERS = /(?:\. ?){5,}\S{1,4}$|_{5}$/;
/** How many pictures, captions and boxes a sentence can jump over. */
const LONGEST_JUMP = 6;

export const isBold = (line: Line): boolean =>
  line.words.every((word) => word.bold || !/\p{L}/u.test(word.text)) && hasLetters(line);
const sameSize = (a: Line, b: Line): boolean => Math.abs(a.size / b.size - 1) < (a.column.page.scanned ? 0.2 : 0.07);
const isBelow = (line: Line, above: Line): boolean =>
  line.column.page.number === above.column.page.number &&
  line.baseline > above.baseline &&
  (shareX(line, above) || line.column.left === above.column.left);
const pitchOf = (line: Line, next: Line): number => (next.baseline - line.baseline) / line.size;
const indentOf = (line: Line): number => (line.left - line.column.left) / line.size;

function settingsOf(lines: Line[]): Map<Line, Setting> {
  const flowing = lines.flatMap((line, i) => {
    const next = lines[i + 1];
    return next && isBelow(next, line) && runsOn(line, next) && !markerOf(next)
      ? { line, pitch: pitchOf(line, next) }
      : [];
  });
  const style = ({ column, size }: Line): string => `${column.page.number} ${size}`;
  const leadings = new Map(
    [...Map.groupBy(flowing, ({ line }) => style(line))].map(([key, own]) => [
      key,
      median(own.map(({ pitch }) => pitch)),
    ]),
  );
  const usual = median(flowing.map(({ pitch }) => pitch)) ?? 1.3;
  const unders = lines.map((line, i) => {
    const next = lines[i + 1];
    if (!next || !isBelow(next, line) || !sameSize(line, next)) return undefined;
    const leading = Math.min(leadings.get(style(line)) ?? usual, 2.6);
    return pitchOf(line, next) < leading + (runsOn(line, next) ? 0.5 : line.column.page.scanned ? 0.35 : 0.2)
      ? next
      : undefined;
  });
  return new Map(
    lines.map((line, i) => {
      let [from, to] = [i, i];
      while (from > i - 4 && unders[from - 1]) from--;
      while (to < i + 4 && unders[to]) to++;
      const near = lines.slice(from, to + 1);
      const going = near.slice(0, -1).filter((other, k) => runsOn(other, near[k + 1]));
      const wrapped =
        going.some((other) => widthOf(other) > Math.min(22 * other.size, 0.75 * widthOf(other.column))) ||
        (going.length > 1 && shareOf(near, (other) => going.includes(other) && !/[,;]$/.test(other.text)) > 0.6);
      const margin = Math.min(line.column.right, wrapped ? Math.max(...near.map((other) => other.right)) : Infinity);
      const justified = near.filter((other) => Math.abs(other.right - margin) < 0.05 * line.size).length > 2;
      const next = lines[i + 1]?.words[0];
      const needed = justified ? line.size / 2 : (next ? widthOf(next) : 0) + line.size;
      return [line, { under: unders[i], wrapped, full: line.right + needed > margin }];
    }),
  );
}

/** How a line goes on from a paragraph, if it does. `size` is that of the body text. */
function jointOf(
  paragraph: Paragraph,
  line: Line,
  settings: Map<Line, Setting>,
  size: number,
): "space" | "break" | undefined {
  const { lines, marker, breaks } = paragraph;
  const last = lines[lines.length - 1];
  const { under, full, wrapped } = settings.get(last) as Setting;
  const finished = isFinished(last);
  if (!sameSize(last, line) || LEADERS.test(last.text) || (!hasLetters(last) && !hasLetters(line))) return;
  const opening = markerOf(line);
  const hangs = marker && indentOf(line) > indentOf(lines[0]) + 0.5;
  if (opening && (opening.sure || !full || finished || (marker && !hangs) || (!under && isBelow(line, last)))) return;
  if (/\p{L}-$/u.test(last.text) && startsSmall(line)) return "space";
  if (
    isBold(last) !== isBold(line) &&
    !runsOn(last, line) &&
    (!full || (lines.every(isBold) && lines.length < 3) || finished)
  )
    return;
  if (!under) {
    if (isBelow(line, last) || CAPTION.test(line.text) || CAPTION.test(lines[0].text)) return;
    const long = last.words.length > 2;
    if (!finished) return (full && long) || (startsSmall(line) && (long || lines.length > 1)) ? "space" : undefined;
    const prose = settings.get(line)?.full || isFinished(line);
    return full && wrapped && prose && (hangs || Math.abs(indentOf(line) - (lines[1] ? indentOf(last) : 0)) < 0.5)
      ? "space"
      : undefined;
  }
  if (last.size > 1.15 * size && !finished && !wrapped && lines.length < 3) return "space";
  if (finished && !startsSmall(line)) {
    const next = settings.get(line)?.under;
    const shifted = Math.abs(line.left - last.left) > 0.6 * line.size;
    const opensIndented = next && line.left - next.left > 0.6 * line.size && runsOn(line, next);
    if (!breaks.size && (opensIndented || (shifted && lines.length > 1))) return;
  }
  if (full || (wrapped && !finished && (startsSmall(line) || last.text.length > Math.max(30, 0.8 * line.text.length))))
    return "space";
  if (hangs && !finished) return "space";
  const short = [last, line].every(({ text }) => text.length <= LONGEST_VERSE_LINE);
  if (!wrapped && !marker && short && (!finished || breaks.size)) return "break";
  return runsOn(last, line) ? "space" : undefined;
}

/** Joins lines in reading order into paragraphs. What interrupts a paragraph comes after it. */
export function paragraphsOf(pieces: Piece[], size: number): Block[] {
  const settings = settingsOf(pieces.filter(isLine));
  const blocks: Block[] = [];
  /** The paragraph that was broken off in mid-sentence before a caption or a box, if the line takes it up. */
  const resumedBy = (line: Line): Paragraph | undefined => {
    const earlier = blocks
      .slice(-LONGEST_JUMP)
      .filter((block) => block.kind === "paragraph")
      .findLast(({ lines }) => sameSize(lines[0], line) && !CAPTION.test(lines[0].text));
    const last = earlier?.lines.at(-1);
    return last && earlier !== blocks.at(-1) && runsOn(last, line) && settings.get(last)?.full && !markerOf(line)
      ? earlier
      : undefined;
  };
  let open: Paragraph | undefined;
  for (const piece of pieces) {
    if (!isLine(piece)) {
      blocks.push(piece);
      continue;
    }
    const joint = open && jointOf(open, piece, settings, size);
    if (!joint) open = resumedBy(piece);
    if (!open) {
      open = { kind: "paragraph", lines: [], breaks: new Set(), marker: markerOf(piece) };
      blocks.push(open);
    }
    open.lines.push(piece);
    if (joint === "break") open.breaks.add(piece);
  }
  return blocks;
}
