import { mean } from "../numbers.ts";
import { wordsOf } from "../text/word.ts";
import { ngrams, shared, sizeOf } from "./ngrams.ts";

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
