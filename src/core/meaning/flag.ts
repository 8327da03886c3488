import type { Span } from "../text/span.ts";

export type FlagKind =
  "number" | "name" | "quotation" | "term" | "negation" | "hedge" | "added" | "dropped" | "contradiction";

/** A fact to check, with the words at fault in the source, the output, or both. */
export interface Flag {
  kind: FlagKind;
  message: string;
  source?: Span;
  output?: Span;
}

/** Sentences of the source with the sentences of the output that render them. */
export interface Match {
  source: Span;
  /** Empty if the source sentences were left out. */
  output: Span;
}

export interface Comparison {
  /** 0 to 100. */
  meaning: number;
  /** 0 to 1: the chance that the worst sentence states something that the source does not. */
  risk: number;
  /** 0 to 1: the chance that the worst sentence leaves out something that matters. */
  loss: number;
  flags: Flag[];
  matches: Match[];
}

export interface CompareOptions {
  /** The passage that the source is part of. A rewrite may draw on it. Default: the source. */
  context?: string;
  /** Terms that must survive. Default: none. */
  keep?: string[];
  /** Whether `risk` also weighs each sentence of a split alone, where one slip can hide among true ones. Default: no. */
  strict?: boolean;
}
