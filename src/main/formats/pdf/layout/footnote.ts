import { best } from "../../../../core/numbers.ts";
import { shareX } from "./box.ts";
import { isLine, type Line, linesIn, type Note, type Piece } from "./page.ts";
import { isFinished, rowOf, startsSmall } from "./row.ts";

const LABEL = /^(?:\d{1,3}|[*∗†‡§]{1,3}|[a-z](?=$))/;

/** The line without its first `length` characters, which lie in its first word. */
function after(line: Line, length: number): Line[] {
  const [first, ...others] = line.words;
  const text = first.text.slice(length).replace(/^[.)]$/, "");
  const words = text ? [{ ...first, text }, ...others] : others;
  return words.length ? [{ ...line, ...rowOf(words), left: line.left }] : [];
}

/**
 * A page's pieces without its footnotes, which are added to `notes`. A footnote stands at the foot of a column and opens
 * with the same label as a raised mark above it. That mark is given its `note`.
 */
export function withoutFootnotes(pieces: Piece[], notes: Note[], size: number): Piece[] {
  const lines = pieces.filter(isLine);
  const marks = linesIn(pieces).flatMap((line) =>
    line.words.flatMap((word, i) =>
      i && (word.script === "superscript" || /^[*†‡]+$/.test(word.text))
        ? { word, line, before: line.words[i - 1].text }
        : [],
    ),
  );
  const atFoot = (line: Line): boolean =>
    line.top > 0.3 * line.column.page.height &&
    !lines.some((other) => other.top > line.bottom && shareX(other, line) && other.size > 1.05 * line.size);
  const unfinished = notes.at(-1)?.lines.at(-1);
  let open: Note | undefined;
  return pieces.filter((line, i) => {
    if (!isLine(line)) return true;
    const label = LABEL.exec(line.words[0].text)?.[0];
    const setOff = line.size < 0.95 * size || line.words[0].script === "superscript";
    const own = marks.filter(({ word }) => word.text === label && !word.note && word.top < line.top);
    const above = pieces[i - 1];
    const last = open?.lines.at(-1);
    if (label && own.length && setOff && atFoot(line)) {
      open = { label, lines: after(line, label.length) };
      notes.push(open);
      // A power or a square metre has the weaker claim.
      best(own, ({ before }) => Number(!/\d$|^[ckm]?m$/.test(before))).word.note = open;
    } else if (
      open &&
      (!last || (Math.abs(line.size - last.size) < 0.3 && Math.abs(line.top - last.bottom) < 1.2 * line.size))
    ) {
      open.lines.push(line);
    } else if (
      unfinished?.column.page.number === line.column.page.number - 1 &&
      unfinished === notes.at(-1)?.lines.at(-1) &&
      unfinished.size === line.size &&
      above &&
      setOff &&
      !isFinished(unfinished) &&
      startsSmall(line) &&
      atFoot(line)
    ) {
      open = notes[notes.length - 1];
      open.lines.push(line);
    } else {
      open = undefined;
    }
    return !open;
  });
}
