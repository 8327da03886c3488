import type { Span } from "../text/span.ts";

export interface Chunk extends Span {
  type: "NP" | "VP" | "ADJP" | "PP";
}

export interface Phrase extends Chunk {
  /** How many CEFR levels the phrase adds to its sentence's score; negative if it makes the sentence easier. */
  score: number;
}
