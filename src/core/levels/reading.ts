import type { Counts } from "../metrics/formulas.ts";
import type { Span } from "../text/span.ts";

export interface Word extends Span {
  lemma: string;
  /** 0 to 1: how likely it is that some readers find the word hard here. */
  difficulty: number;
  /** On the CEFR scale, 0 to 5. */
  level: number;
  name: boolean;
}

/** All that is measured of one sentence, for any target. Offsets are into the sentence. */
export interface Reading {
  cefrScore: number;
  /** A text's levels come from the mean of its sentences' vectors. */
  vector: number[];
  words: Word[];
  counts: Counts;
  /** Words other than names, and those of them that are English. */
  language: { words: number; english: number };
  passives: Span[];
  idioms: Span[];
  longClauses: Span[];
}
