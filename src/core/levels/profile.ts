/** A text's difficulty, summed up for pictures. */
import { sum } from "../numbers.ts";
import type { ReadBlock } from "./assessment.ts";
import { cefrScoreOf, pooled } from "./level.ts";
import { CEFR, cefrOf } from "./scale.ts";

const proseOf = (blocks: ReadBlock[]): ReadBlock[] =>
  blocks.filter(({ kind, foreign, sample }) => kind === "prose" && !foreign && sample.words > 0);

/** A run of paragraphs, counted from 1. */
export interface Stretch {
  blockId: string;
  first: number;
  last: number;
  cefrScore: number;
}

/** The level along a text, in at most `most` stretches. */
export function profileOf(blocks: ReadBlock[], most: number): Stretch[] {
  const prose = proseOf(blocks);
  const size = Math.ceil(prose.length / most);
  return [...Map.groupBy(prose, (_, i) => Math.floor(i / size))].map(([i, own]) => ({
    blockId: own[0].id,
    first: i * size + 1,
    last: i * size + own.length,
    cefrScore: cefrScoreOf(pooled(own.map(({ sample }) => sample))),
  }));
}

/** The share of a text's words at each CEFR level, leaving out names. */
export function wordShares(blocks: ReadBlock[]): number[] {
  const counts = CEFR.map(() => 0);
  for (const { sentences } of proseOf(blocks))
    for (const { reading } of sentences)
      for (const { level, name } of reading.words) if (!name) counts[CEFR.indexOf(cefrOf(level))]++;
  return counts.map((count) => count / (sum(counts) || 1));
}
