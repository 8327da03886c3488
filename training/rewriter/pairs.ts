/** The sentence pairs that the built-in rewriter learns from, by set. Train splits only. */
import { readFileSync } from "node:fs";
import { align } from "../../src/core/meaning/align.ts";
import { passageOf } from "../../src/core/meaning/passage.ts";
import { sliceOf } from "../../src/core/text/span.ts";
import { sources } from "../corpus.ts";
import { type Ladder, type Onestop, readRows } from "../rows.ts";

export interface Pair {
  set: string;
  source: string;
  target: string;
  topic?: string;
}

/** Lines of "key, level, rewrite", parted by tabs. "=" is the source unchanged. */
export function writtenPairs(data: string): (Pair & { key: string })[] {
  const textOf = sources(data);
  return Array.from(
    readFileSync(`${import.meta.dirname}/data/written.tsv`, "utf8").matchAll(/^(\S+)\t\S+\t(.+)$/gm),
    ([, key, rewrite]) => ({
      set: "written",
      key,
      source: textOf(key),
      target: rewrite === "=" ? textOf(key) : rewrite,
    }),
  );
}

export const onestopPairs = (data: string): Pair[] =>
  readRows<Onestop>(`${data}/levels/onestop.train.jsonl`).flatMap(({ id, paragraphs }) =>
    paragraphs.flatMap(({ advanced, intermediate, elementary }) =>
      [intermediate, elementary].flatMap((plain) =>
        (advanced && plain ? align(passageOf(advanced), passageOf(plain)) : []).map((match) => ({
          set: "onestop",
          source: sliceOf(advanced, match.source),
          target: sliceOf(plain, match.output),
          topic: id,
        })),
      ),
    ),
  );

export const publicPairs = (data: string, set: string): Pair[] =>
  readRows<{ text: string; references: string[] }>(`${data}/simplify/${set}.train.jsonl`).flatMap(
    ({ text, references }) => references.map((target) => ({ set, source: text, target })),
  );

export function allPairs(data: string): Pair[] {
  const titles = readRows<{ title: string }>(`${data}/levels/clear.train.jsonl`).map((row) => row.title);
  const titleOf = ([corpus, row]: string[]): string | undefined =>
    corpus === "clear" ? titles[Number(row)] : undefined;
  return [
    ...writtenPairs(data).map((pair) => ({ ...pair, topic: titleOf(pair.key.split(":")) })),
    ...readRows<Ladder>(`${data}/simplify/ladder.train.jsonl`).flatMap(({ sentences }) =>
      sentences.flatMap(({ text, B1, A2 }) => [B1, A2].map((target) => ({ set: "ladder", source: text, target }))),
    ),
    ...onestopPairs(data),
    ...["asset", "plaba", "cochrane", "wikisplit"].flatMap((set) => publicPairs(data, set)),
  ];
}
