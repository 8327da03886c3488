import type { Block, Line } from "tesseract.js";
import { mean, round } from "../../../core/numbers.ts";
import { zipf } from "../../../core/text/lexicon.ts";
import { wordsOf } from "../../../core/text/word.ts";
import { median } from "../pdf/layout/box.ts";
import { extentOf, type Word } from "../pdf/layout/page.ts";

/** What a bullet is taken for. */
const BULLET = /^[e«»¢©®°*+=.o]{1,2}$/;

const confidenceOf = (line: Line): number =>
  mean(line.words.flatMap((word) => Array.from(word.text, () => word.confidence)));

/** Lines of running text or figures, as against what the grain of a picture looks like. */
function isLegible({ words, baseline }: Line): boolean {
  const level = Math.abs(baseline.y1 - baseline.y0) < 0.2 * Math.abs(baseline.x1 - baseline.x0);
  const sure = words.filter(
    ({ text, confidence }) =>
      (confidence > 70 && wordsOf(text).some((word) => word.length > 2 && zipf(word) > 2)) ||
      (confidence > 85 && /\d|\p{L}{4}/u.test(text)),
  );
  return level && sure.length >= Math.max(1, words.length / 4);
}

function textOf(line: Line, i: number): string {
  const [{ text, bbox }, next] = [line.words[i], line.words[i + 1]];
  if (!i && next && BULLET.test(text) && next.bbox.x0 - bbox.x1 > 0.3 * line.rowAttributes.rowHeight) return "•";
  if (text !== "|") return text.replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC"));
  // A bar is the word "I" before a verb, and a table's line anywhere else.
  return next && /^\p{Ll}/u.test(next.text) && next.bbox.x0 - bbox.x1 < 0.6 * line.rowAttributes.rowHeight ? "I" : "";
}

/**
 * The recognised words, without noise. `scale` is in points a pixel. `doubt` counts the words that were left out, which are
 * many on a page that lies on its side.
 */
export function wordsFrom(blocks: Block[], scale: number): { words: Word[]; doubt: number } {
  const paragraphs = blocks.flatMap((block) => block.paragraphs.map((paragraph) => paragraph.lines));
  // A poor line among good ones is text, and a misread word is better than a gap that nobody sees.
  const lines = paragraphs.flatMap((own) => {
    const good = own.filter((line) => isLegible(line) && confidenceOf(line) > 55);
    return good.length >= own.length / 2 ? own.filter((line) => /[\p{L}\p{N}]/u.test(line.text)) : good;
  });
  const usual = median(lines.flatMap((line) => line.words.map(() => line.rowAttributes.rowHeight))) ?? 0;
  const words = lines.flatMap((line) => {
    const { rowHeight } = line.rowAttributes;
    const size = round((Math.abs(rowHeight / usual - 1) < 0.2 ? usual : rowHeight) * scale, 1);
    const baseline = mean([line.baseline.y0, line.baseline.y1]) * scale;
    return line.words
      .map(({ bbox }, i) => ({ text: textOf(line, i).trim(), left: bbox.x0 * scale, right: bbox.x1 * scale }))
      .filter((word) => word.text)
      .map((word) => ({ ...word, ...extentOf(baseline, size), baseline, size, spaced: true }));
  });
  const kept = words.some(({ text }) => /\p{L}{4}/u.test(text)) || words.length > 5 ? words : [];
  return {
    words: kept.map((word, order) => ({ ...word, order })),
    doubt: paragraphs.flat().flatMap((line) => line.words).length - kept.length,
  };
}
