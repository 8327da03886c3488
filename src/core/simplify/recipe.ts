import type { Setting } from "../controlled/settings.ts";

export const METHODS = ["hybrid", "paragraph", "sentence", "controlled"] as const;
export type Method = (typeof METHODS)[number];

export const PRESETS = ["general", "science"] as const;
export type Preset = (typeof PRESETS)[number];

export const EFFORTS = ["quick", "standard", "thorough"] as const;
export type Effort = (typeof EFFORTS)[number];

/** How much work a paragraph gets. Counts are over all the models together. */
export interface Recipe {
  /** Whole-paragraph candidates: for the paragraph method, and for the hybrid. */
  paragraphs: { alone: number; hybrid: number };
  /** Replies for each sentence in the sentence method, each of which holds several levels. */
  ladders: number;
  /** Whether the hybrid runs the sentence method in full and combines at random, as the paper does. */
  paper: boolean;
  /** Otherwise: how many sentence candidates each round writes, and the built-in rewriter's settings. Rounds stop once the paragraph is on target. */
  rounds: { replies: number; temperature: number; drafts: Setting[] }[];
  combinations: number;
  pool: number;
}

export const RECIPES: Record<Effort, Recipe> = {
  quick: {
    paragraphs: { alone: 2, hybrid: 0 },
    ladders: 1,
    paper: false,
    rounds: [{ replies: 2, temperature: 0.4, drafts: ["split"] }],
    combinations: 1,
    pool: 1,
  },
  standard: {
    paragraphs: { alone: 8, hybrid: 1 },
    ladders: 2,
    paper: false,
    // Sentences that are still too hard need bolder tries.
    rounds: [
      { replies: 7, temperature: 0.5, drafts: ["split", "cut"] },
      { replies: 8, temperature: 0.7, drafts: [] },
    ],
    combinations: 4,
    pool: 4,
  },
  thorough: { paragraphs: { alone: 80, hybrid: 80 }, ladders: 3, paper: true, rounds: [], combinations: 80, pool: 20 },
};
