import type { ReadBlock } from "../levels/assessment.ts";
import { hardWords, type Readers, wordKey } from "../phrases/highlight.ts";
import { sliceOf } from "../text/span.ts";

export interface HardWord {
  /** As the text first spells it, with a small first letter. */
  word: string;
  sentence: string;
  difficulty: number;
}

/** Each word that is hard for these readers, once, hardest first. One that the text repeats matters more. */
export function hardestWords(blocks: ReadBlock[], readers: Readers): HardWord[] {
  const uses = blocks
    .filter(({ kind, foreign }) => kind !== "reference" && !foreign)
    .flatMap(({ sentences }) => sentences)
    .flatMap(({ text, reading }) => hardWords(text, reading, readers).map((word) => ({ ...word, sentence: text })));
  return [...Map.groupBy(uses, wordKey).values()]
    .map(([first, ...rest]) => ({
      word: sliceOf(first.sentence, first).replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase()),
      sentence: first.sentence,
      difficulty: first.level + first.difficulty + 0.3 * Math.min(rest.length, 3),
    }))
    .sort((a, b) => b.difficulty - a.difficulty);
}

/** About one word in thirty, and no more than fit beside a page. */
export const bankSize = (blocks: ReadBlock[]): number =>
  Math.min(20, Math.max(6, Math.round(blocks.reduce((total, { counts }) => total + counts.words, 0) / 30)));
