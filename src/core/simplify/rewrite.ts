import type { DocNode } from "../document/node.ts";
import { withRewrites } from "../document/rewrite.ts";
import type { Cefr } from "../levels/scale.ts";
import type { Flag } from "../meaning/flag.ts";

/** What Rungs offers for one block. `output` is `source` if nothing safe was easier. */
export interface Rewrite {
  blockId: string;
  source: string;
  output: string;
  /** Measured on `output`, with keep-terms counted as easy words. */
  cefr: Cefr;
  cefrScore: number;
  grade: number;
  gradeScore: number;
  /** At the target, or easier. */
  onTarget: boolean;
  meaning: number;
  flags: Flag[];
  generatedTokens: number;
  /** How many replies the models wrote for it. */
  replies: number;
  notes: string[];
}

/** Stands where a model's name would. */
export const BUILT_IN = "The built-in rewriter";

export const rewritten = (original: DocNode, rewrites: Pick<Rewrite, "blockId" | "output">[]): DocNode =>
  withRewrites(original, new Map(rewrites.map(({ blockId, output }) => [blockId, output])));
