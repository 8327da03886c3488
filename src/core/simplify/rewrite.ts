import type { DocNode } from "../document/node.ts";
import { withRewrites } from "../document/rewrite.ts";
import type { Cefr } from "../levels/scale.ts";
import type { Flag } from "../meaning/flag.ts";
import type { Edit } from "../text/diff.ts";

/** Whole sentences of a block, and what takes their place. The flags' spans are into those sentences and into `text`. */
export interface Part extends Edit {
  flags: Flag[];
}

/** A safe way to put a stretch of a block. The stretch as it stands is one. */
export interface Option extends Edit {
  /** On the target's scale: a CEFR score or a grade. */
  score: number;
  meaning: number;
}

/** What was measured of a block's rewrite, with keep-terms counted as easy words. */
export interface Measures {
  cefr: Cefr;
  cefrScore: number;
  grade: number;
  gradeScore: number;
  /** At the target, or easier. */
  onTarget: boolean;
  meaning: number;
  /** The grade search: how many of each grade's reference texts are easier than the rewrite, and how many harder. */
  steps: { grade: number; easier: number; harder: number }[];
}

/** A block's new text. */
export interface Change {
  blockId: string;
  source: string;
  output: string;
  flags: Flag[];
}

/** What Rungs offers for one block. `output` is `source` if nothing safe was easier. */
export interface Rewrite extends Change, Measures {
  /** In order. Making them all gives `output`. */
  parts: Part[];
  options: Option[];
  generatedTokens: number;
  /** How many replies the models wrote for it. */
  replies: number;
  notes: string[];
}

/** Stands where a model's name would. */
export const BUILT_IN = "The built-in rewriter";

export const rewritten = (original: DocNode, rewrites: Pick<Change, "blockId" | "output">[]): DocNode =>
  withRewrites(original, new Map(rewrites.map(({ blockId, output }) => [blockId, output])));
