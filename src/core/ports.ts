/** What the core needs from models. `main/inference` provides them. */
import type { Draft, Order } from "./controlled/decode.ts";
import type { Encoding, Pieces } from "./levels/encoding.ts";
import type { Sample } from "./levels/level.ts";
import type { Reading } from "./levels/reading.ts";
import type { CompareOptions, Comparison } from "./meaning/flag.ts";
import type { PairEncoding } from "./meaning/pair.ts";
import type { Phrase } from "./phrases/phrase.ts";

export interface LevelNetwork {
  pieces: Pieces;
  /** One row of values for each piece, end to end. */
  embed(encoding: Pick<Encoding, "ids" | "features">): Promise<Float32Array>;
  /** The sentence's vector, and for each piece the level of its word and the logit that a reader finds it hard. */
  read(encoding: Encoding): Promise<{ vector: number[]; levels: Float32Array; hardness: Float32Array }>;
  /** The vector of several sentences read together, by the second encoder. */
  readPassage(encoding: Encoding): Promise<number[]>;
  /** For several embedded versions of one sentence, end to end: each one's CEFR score, and that score's gradient. */
  gradients(points: Float32Array, count: number): Promise<{ scores: Float32Array; gradients: Float32Array }>;
}

export interface MeaningNetwork {
  pieces: Pieces;
  /** Logits, by `Verdict` and then for each piece being at fault. */
  judge(pair: PairEncoding): Promise<{ verdict: Float32Array; faults: Float32Array }>;
}

/** A batch of sentences that the built-in rewriter is writing. */
export interface Writing {
  /**
   * Reads the next few pieces of every row, which are indexes into the batch's allowed pieces. `places` holds, for each row, the
   * place in its output of each piece read so far, these included, or -1 for one to be ignored. Gives logits by row, piece and
   * allowed piece.
   */
  step(written: number[][], places: number[][]): Promise<Float32Array>;
  /** Drops the other rows. */
  keep(rows: number[]): void;
}

export interface RewriterNetwork {
  pieces: Pieces;
  /** `dials` are in `DIAL_ORDER`. */
  begin(ids: number[][], dials: number[][], allowed: number[]): Promise<Writing>;
}

/** The built-in models, as the rest of Rungs uses them. Every result depends on its arguments alone. */
export interface Scorer {
  read(sentences: string[]): Promise<Reading[]>;
  /** For passages from `passagesToGrade`. */
  readPassages(passages: string[]): Promise<Sample[]>;
  phrases(sentence: string): Promise<Phrase[]>;
  compare(source: string, output: string, options?: CompareOptions): Promise<Comparison>;
  /** How alike two texts are in meaning, 0 to 100, with no search for faults. */
  similarity(a: string, b: string): Promise<number>;
  /** The built-in rewriter's raw output for each order, unchecked. */
  draft(orders: Order[]): Promise<Draft[]>;
}

export interface Prompt {
  system: string;
  /** Earlier turns, as pairs of question and answer. Prompts that share these and `system` share their cost. */
  examples: [string, string][];
  input: string;
  maxTokens: number;
  temperature: number;
  /** One reply is written for each. */
  seeds: number[];
  /** Words and marks that the reply should be more or less likely to use, with the logit to add. A writer may ignore them. */
  bias?: [string, number][];
}

export interface Reply {
  text: string;
  /** False if the reply ran out of tokens before the model ended it. */
  finished: boolean;
  tokens: number;
  /** Of the reply, under the model that wrote it, where that is known. */
  perplexity?: number;
}

/** A language model. */
export interface Writer {
  name: string;
  /** Answers all the prompts as one batch: for each, a reply for each of its seeds. */
  write(prompts: Prompt[], signal?: AbortSignal): Promise<Reply[][]>;
}

/** An offline dictionary. */
export interface Dictionary {
  /** A short definition of the word as `sentence` uses it. `sure` is false if another sense may be meant. */
  define(word: string, sentence: string): Promise<{ definition: string; sure: boolean } | undefined>;
}
