import type { Flag, Match } from "../flag.ts";
import type { Passage } from "../passage.ts";

export interface Evidence {
  /** The whole passage, which may hold more than the matches cover. */
  source: Passage;
  output: Passage;
  /** Each with the meaning model's chance that it is wrong. */
  matches: (Match & { risk: number })[];
  keep: string[];
}

/** One check by rule. */
export type Guard = (evidence: Evidence) => Flag[];
