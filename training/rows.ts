import { readFileSync, writeFileSync } from "node:fs";

export const readRows = <Row>(file: string): Row[] =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const writeRows = (file: string, rows: unknown[]): void =>
  writeFileSync(file, rows.map((row) => `${JSON.stringify(row)}\n`).join(""));

/** A row of `simplify/ladder`. */
export interface Ladder {
  id: string;
  source: string;
  sentences: { text: string; B1: string; A2: string }[];
}

/** A row of `simplify/tsar`. */
export interface Tsar {
  id: string;
  text: string;
  target: "A2" | "B1";
  references: string[];
}

/** A row of `levels/onestop`. */
export interface Onestop {
  id: string;
  paragraphs: Record<"elementary" | "intermediate" | "advanced", string>[];
}

/** A row of `meaning/data/labelled.jsonl`: a real rewrite of one sentence, model-labelled. Keys are those of corpus.ts. */
export interface Labelled {
  key: string;
  context: string;
  by: "SmolLM2-1.7B" | "built-in";
  output: string;
  faults: { kind: "added" | "contradiction" | "unsure"; words: string }[];
  dropped: boolean;
}

/** One source row in eight is kept out of training, to choose the thresholds on. */
export const isHeldOut = (key: string): boolean => Number(key.split(":")[1]) % 8 === 0;
