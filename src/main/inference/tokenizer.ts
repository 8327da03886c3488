import { readFileSync } from "node:fs";
import { Tokenizer } from "@huggingface/tokenizers";
import { LRUCache } from "lru-cache";
import type { Pieces } from "../../core/levels/encoding.ts";

/** Loads a Hugging Face `tokenizer.json` that splits at white space first, so that it can work, and cache, word by word. */
export function loadPieces(file: string): Pieces {
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(file, "utf8")), {});
  const cache = new LRUCache<string, number[]>({
    max: 50_000,
    memoMethod: (word) => tokenizer.encode(word, { add_special_tokens: false }).ids,
  });
  return (word) => cache.memo(word);
}
