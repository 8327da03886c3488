import { LRUCache } from "lru-cache";
import { decode } from "../../core/controlled/decode.ts";
import { readPassage, readSentence } from "../../core/levels/read.ts";
import { compare, similarity } from "../../core/meaning/compare.ts";
import { influentialPhrases } from "../../core/phrases/attribution.ts";
import type { Scorer } from "../../core/ports.ts";
import { levelNetwork, meaningNetwork } from "./onnx.ts";
import { rewriterNetwork } from "./rewriter.ts";

/** Runs `compute` on texts in turn, but not again on a recent one. */
function eachRemembered<Result extends object>(
  compute: (text: string) => Promise<Result>,
): (texts: string[]) => Promise<Result[]> {
  const recent = new LRUCache<string, Result>({ max: 5000 });
  return async (texts) => {
    const results: Result[] = [];
    for (const text of texts) {
      const result = recent.get(text) ?? (await compute(text));
      recent.set(text, result);
      results.push(result);
    }
    return results;
  };
}

/** The scorers, running in this process. */
export function localScorer(): Scorer {
  const [levels, meaning, rewriter] = [levelNetwork(), meaningNetwork(), rewriterNetwork()];
  return {
    read: eachRemembered((sentence) => readSentence(levels, sentence)),
    readPassages: eachRemembered((passage) => readPassage(levels, passage)),
    phrases: (sentence) => influentialPhrases(levels, sentence),
    compare: (source, output, options) => compare(meaning, source, output, options),
    similarity: (a, b) => similarity(meaning, a, b),
    draft: (orders) => decode(rewriter, orders),
  };
}
