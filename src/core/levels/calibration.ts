import fitted from "../../../resources/levels/calibration.json" with { type: "json" };
import { dot } from "../numbers.ts";

/** Weights, and then the bias. */
export type Linear = number[];

export interface Reference {
  title: string;
  grade: number;
  vector: number[];
}

/** What grades the texts of one genre group. Its vectors are a text's sentence vector and then its passage vector. */
export interface GenreGroup {
  firstGuess: Linear;
  comparator: { hidden: Linear[]; output: number[] };
  references: Reference[];
}

/** The small heads that sit on the encoder's vectors. `training/levels/calibrate.py` writes them. */
export interface Calibration {
  /** Changes with the weights, so that stored scores from other weights are not used. */
  version: string;
  sentence: Linear;
  text: Linear;
  /** From the text head's value to the CEFR score. */
  cefrKnots: number[][];
  /** On a passage vector: the logit of being informational rather than literary. */
  genre: Linear;
  /** Slope and offset from teachers' difficulty in the CLEAR corpus to a grade. */
  link: number[];
  groups: Record<"literary" | "informational", GenreGroup>;
  /** Half the width of the likely range is the root of `a + b / words`. */
  spread: Record<"cefr" | "grade", number[]>;
}

export const calibration: Calibration = fitted;

export const apply = (head: Linear, vector: number[]): number => dot(vector, head) + head[vector.length];
