import { LRUCache } from "lru-cache";

import { readPassage, readSentence } from "../../core/levels/read.ts";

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
    // Loaded on demand, with the table of substitutes, so that grading a text does not wait for them.
    compare: async (...texts) => (await import("../../core/meaning/compare.ts")).compare(meaning, ...texts),
    similarity: async (a, b) => (await import("../../core/meaning/compare.ts")).similarity(meaning, a, b),
    draft: async (orders) => (await import("../../core/controlled/decode.ts")).decode(rewriter, orders),
  };
}
