import { sum } from "../numbers.ts";
import type { Reading } from "./reading.ts";

const FEWEST_WORDS = 6;
/** Even dense research abstracts have more everyday English words than this; other languages have far fewer. */
const LEAST_ENGLISH = 0.36;

/** False where there are too few words to tell. */
export function isForeign(readings: Reading[]): boolean {
  const words = sum(readings.map((reading) => reading.language.words));
  return words >= FEWEST_WORDS && sum(readings.map((reading) => reading.language.english)) < words * LEAST_ENGLISH;
}
