import { clamp } from "../../../core/numbers.ts";
import { type Box, holds, runsOf, shareOf } from "./layout/box.ts";
import { NARROWEST_GUTTER } from "./layout/gutter.ts";
import { extentOf, type Word } from "./layout/page.ts";
import { SPACE } from "./layout/row.ts";
import type { Glyph } from "./paint.ts";

export interface Link extends Box {
  href: string;
}

/** TeX sets an accent as a glyph of its own, over its letter. */
const ACCENTS = new Map(
  [..."`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛"].map((accent, i) => [
    accent,
    String.fromCharCode(0x300 + [0, 1, 2, 2, 3, 3, 4, 6, 7, 8, 10, 11, 12, 39, 40][i]),
  ]),
);

/** Glyphs that fonts often name wrongly or not at all: TeX's ligatures and quotes, Calibri's ligatures, and Word's bullets. */
const MEANT = new Map([
  ...["ff", "fi", "fl", "ffi", "ffl"].flatMap((letters, i) =>
    [11, 27].map((code) => [String.fromCharCode(code + i), letters] as const),
  ),
  ...Object.entries({
    "\x10": "“",
    "\x11": "”",
    "\x15": "–",
    "\x16": "—",
    Ɵ: "ti",
    Ʃ: "tt",
    "\u00AD": "-",
    "\u2010": "-",
    "\u2011": "-",
  }),
  ...[..."\uF0B7\uF0A7\uF0A8\uF0D8\uF0FC\uF076\uF06C\uF06E\uF071"].map((bullet) => [bullet, "•"] as const),
]);

const lettersOf = (text: string): string =>
  /^[ -~]$/.test(text)
    ? text
    : (MEANT.get(text) ?? text.replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize("NFKC")))
        .replace(/\s+/g, " ")
        .replace(/[\p{Cc}\p{Co}\u200B\uFEFF\uFFFC]/gu, "");

function withAccents(glyphs: Glyph[]): Glyph[] {
  return glyphs.filter((glyph, i) => {
    const accent = ACCENTS.get(glyph.text);
    const centre = glyph.x + glyph.width / 2;
    const letter =
      accent &&
      [glyphs[i + 1], glyphs[i - 1]].find(
        (other) =>
          other &&
          /^\p{L}$/u.test(other.text) &&
          centre > other.x &&
          centre < other.x + other.width &&
          Math.abs(other.y - glyph.y) < 0.6 * other.size,
      );
    if (letter) letter.text = (letter.text.replace("ı", "i") + accent).normalize();
    return !letter;
  });
}

const LETTER = /^[A-Za-z]/;

const gapBefore = (glyph: Glyph, before: Glyph): number => (glyph.x - before.x - before.width) / glyph.size;

/** The gap that letter-spacing puts within words, in ems. */
function trackingOf(run: Glyph[]): number {
  const gaps: number[] = [];
  for (let i = 1; i < run.length; i++)
    if (LETTER.test(run[i].text) && LETTER.test(run[i - 1].text)) gaps.push(gapBefore(run[i], run[i - 1]));
  const usual = gaps.length >= 3 ? gaps.sort((a, b) => a - b)[gaps.length >> 3] : 0;
  return usual > 0 && usual < 0.5 ? usual : 0;
}

/** Where spaces are glyphs, a gap without one parts two cells, however narrow it is. It is widened, to show as a gutter. */
function withCellsApart(words: Word[]): Word[] {
  const gaps = words.flatMap((word, i) => {
    const next = words[i + 1];
    return next?.baseline === word.baseline && next.left - word.right > SPACE * word.size ? { word, next } : [];
  });
  if (shareOf(gaps, ({ next }) => next.spaced) < 0.9) return words;
  for (const { word, next } of gaps)
    if (!next.spaced) word.right = clamp(next.left - 1.1 * NARROWEST_GUTTER * word.size, word.left, word.right);
  return words;
}

/** `drawn` are upright, in the order of drawing. */
export function wordsFrom(drawn: Glyph[], links: Link[]): Word[] {
  const twice = (glyph: Glyph, before?: Glyph): boolean =>
    glyph.text === before?.text && Math.abs(glyph.x - before.x) + Math.abs(glyph.y - before.y) < 0.3 * glyph.width;
  const glyphs = withAccents(
    drawn.filter((glyph, i) => !twice(glyph, drawn[i - 1])).map((glyph) => ({ ...glyph, text: lettersOf(glyph.text) })),
  );
  const runs = runsOf(
    glyphs,
    (glyph, before) =>
      glyph.size !== before.size ||
      glyph.bold !== before.bold ||
      glyph.italic !== before.italic ||
      Math.abs(glyph.y - before.y) > 0.1 * glyph.size ||
      glyph.x < before.x - 0.3 * glyph.size,
  );
  const words: Word[] = [];
  let space: Glyph | undefined;
  for (const run of runs) {
    const widest = SPACE + trackingOf(run);
    const { y: baseline, size, bold, italic, artifact } = run[0];
    const { top, bottom } = extentOf(baseline, size);
    const near = links.filter((link) => link.top < bottom && link.bottom > top);
    let word: Word | undefined;
    for (const glyph of run) {
      if (glyph.text === " ") {
        space = glyph;
        continue;
      }
      const [left, right] = [glyph.x, glyph.x + glyph.width];
      const href = near.find((link) => holds(link, { left, right, top, bottom }))?.href;
      // A space that the next letter is drawn over is only a way to kern.
      const spaced = !!space && Math.abs(space.y - baseline) < 0.6 * size && left - space.x > 0.08 * size;
      if (word && !spaced && word.href === href && word.text !== "•" && left - word.right <= widest * size) {
        word.text += glyph.text;
        word.right = Math.max(word.right, right);
      } else if (glyph.text) {
        word = {
          text: glyph.text,
          left,
          top,
          right,
          bottom,
          baseline,
          size,
          order: words.length,
          spaced,
          bold,
          italic,
          href,
          artifact,
        };
        words.push(word);
      }
      space = undefined;
    }
  }
  return withCellsApart(words);
}
