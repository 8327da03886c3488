import type { Block } from "../document/block.ts";
import { endsSentence } from "../document/wrap.ts";
import { mean } from "../numbers.ts";
import { apply, calibration } from "./calibration.ts";

export const GENRES = ["literary", "informational", "verse"] as const;
export type Genre = (typeof GENRES)[number];

/** Verse shows in its layout: nearly all lines are short, and many stop before their sentence does. */
function isVerse(prose: Block[]): boolean {
  const lines = prose.flatMap((block) => block.text.split("\n")).map((line) => line.trim());
  const share = (test: (line: string) => boolean): number => mean(lines.map((line) => Number(test(line))));
  const verseLike = (line: string): boolean => line.length <= 70 && /^[^\d:]+ [^\d:]+ [^\d]+$/.test(line);
  return lines.length >= 4 && share(verseLike) >= 0.8 && share((line) => !endsSentence(line)) >= 0.4;
}

export const proseGenre = (vector: number[]): Genre =>
  apply(calibration.genre, vector) > 0 ? "informational" : "literary";

export const genreOf = (prose: Block[], vector: number[]): Genre => (isVerse(prose) ? "verse" : proseGenre(vector));
