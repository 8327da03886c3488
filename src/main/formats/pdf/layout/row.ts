import { endsSentence } from "../../../../core/document/wrap.ts";
import { best } from "../../../../core/numbers.ts";
import { zipf } from "../../../../core/text/lexicon.ts";
import { fold } from "../../../../core/text/word.ts";
import { around, median, runsOf, shareY } from "./box.ts";
import type { Row, Word } from "./page.ts";

/** The narrowest gap that is a space, in ems. */
export const SPACE = 0.14;

/** The size of most of the text. With `power`, larger letters count for more. */
export function sizeOf(words: readonly Word[], power = 0): number {
  const weights = new Map<number, number>();
  for (const { size, text } of words) weights.set(size, (weights.get(size) ?? 0) + text.length * size ** power);
  return weights.size ? best([...weights], ([, weight]) => weight)[0] : 0;
}

export const textIn = (words: Word[]): string =>
  words.map((word, i) => (i && word.spaced ? " " : "") + word.text).join("");

/** `words` run from the left, and know their spaces. */
export function rowOf(words: Word[]): Row {
  const size = sizeOf(words, 3);
  const baseline = median(words.filter((word) => word.size === size).map((word) => word.baseline)) ?? 0;
  return { ...around(words), words, text: textIn(words), baseline, size };
}

function scriptOf(word: Word, row: Row): Word["script"] {
  const rise = (row.baseline - word.baseline) / row.size;
  const small = word.size < 0.9 * row.size;
  if (rise > (small ? 0.15 : 0.28)) return "superscript";
  return small && rise < -0.06 ? "subscript" : undefined;
}

/** Words that share a baseline, from the top down, as copies that know their spaces and whether they are raised. */
export function rowsOf(words: Word[]): Row[] {
  let anchor: Word;
  const runs = runsOf(
    words.toSorted((a, b) => a.baseline - b.baseline),
    (word, before, run) => {
      if (run.length === 1 || before.size > anchor.size) anchor = before;
      const reach = Math.min(0.55 * Math.max(word.size, anchor.size), 0.95 * Math.min(word.size, anchor.size));
      return word.baseline - anchor.baseline > reach;
    },
  );
  return runs.map((run) => {
    // A shadow, or a false bold, is the same word drawn twice.
    const once = run
      .sort((a, b) => a.left - b.left)
      .filter((word, i) => word.text !== run[i - 1]?.text || word.left - run[i - 1].left > 0.15 * word.size);
    const row = rowOf(
      once.map((word, i) => ({
        ...word,
        spaced: !i || word.spaced || word.left - once[i - 1].right > SPACE * Math.max(word.size, once[i - 1].size),
      })),
    );
    for (const word of row.words) word.script = scriptOf(word, row);
    return row;
  });
}

/** The parts of a row between gaps of more than `ems`. */
export const partsOf = (row: Row, ems: number): Row[] =>
  runsOf(row.words, (word, before) => word.left - before.right > ems * row.size).map(rowOf);

export const hasLetters = (row: Row): boolean => /\p{L}/u.test(row.text);

export const startsSmall = (row: Row): boolean => /^[("“‘]?\p{Ll}/u.test(row.text);

/** Whether a sentence ends with the row, a note's mark aside. */
export const isFinished = (row: Row): boolean => endsSentence(row.words.findLast((word) => !word.script)?.text ?? "");

/** Whether a sentence plainly goes on from one row to the next. */
export const runsOn = (row: Row, next: Row): boolean => !isFinished(row) && startsSmall(next);

/** The words, with each large initial that drops over several lines put back at the start of its word. */
export function withoutDropCaps(words: Word[]): Word[] {
  const size = sizeOf(words);
  return words.map((cap) => {
    if (cap.size < 1.8 * size || !/^["“‘]?\p{Lu}$/u.test(cap.text)) return cap;
    const beside = words.filter(
      (word) => word.size < 0.6 * cap.size && shareY(word, cap) && Math.abs(word.left - cap.right) < 1.5 * word.size,
    );
    const rest = beside.length > 1 && best(beside, (word) => -word.baseline);
    if (!rest) return cap;
    const alone = /[AI]$/.test(cap.text) && !zipf(fold(cap.text + rest.text).replace(/[^\p{L}']/gu, ""));
    return { ...rest, text: cap.text, left: cap.left, right: rest.left - (alone ? rest.size / 3 : 0) };
  });
}
