import { best, mean, sum } from "../numbers.ts";
import { wordsOf } from "../text/word.ts";
import { ngrams, shared, sizeOf, tokensOf } from "./ngrams.ts";

/** BLEU of one text against another, 0 to 1, with add-one smoothing above single words. */
export function bleu(output: string, reference: string): number {
  const [words, expected] = [wordsOf(output), wordsOf(reference)];
  if (!words.length) return 0;
  const logPrecisions = [1, 2, 3, 4].map((n) => {
    const grams = ngrams(words, n);
    const smoothing = n > 1 ? 1 : 0;
    return Math.log((sizeOf(shared(grams, ngrams(expected, n))) + smoothing) / (sizeOf(grams) + smoothing));
  });
  return Math.exp(mean(logPrecisions) + Math.min(0, 1 - expected.length / words.length));
}

/** Corpus BLEU against several references, 0 to 100. */
export function corpusBleu(rows: { output: string; references: string[] }[]): number {
  const all = rows.map(({ output, references }) => ({ words: tokensOf(output), expected: references.map(tokensOf) }));
  const logPrecisions = [1, 2, 3, 4].map((n) => {
    let [right, total] = [0, 0];
    for (const { words, expected } of all) {
      const bags = expected.map((reference) => ngrams(reference, n));
      for (const [gram, count] of ngrams(words, n)) {
        right += Math.min(count, Math.max(...bags.map((bag) => bag.get(gram) ?? 0)));
        total += count;
      }
    }
    return Math.log(right / (total || 1));
  });
  const nearest = all.map(
    ({ words, expected }) => best(expected, ({ length }) => -Math.abs(length - words.length + 0.1)).length,
  );
  const written = sum(all.map(({ words }) => words.length));
  return 100 * Math.exp(mean(logPrecisions) + Math.min(0, 1 - sum(nearest) / written));
}
