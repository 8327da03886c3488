import { sum } from "../numbers.ts";
import type { Reading } from "./reading.ts";

const FEWEST_WORDS = 6;
/** Sentences from medical abstracts have 0.7 or more; other European languages have about 0.3. */
const LEAST_ENGLISH = 0.55;

/** False where there are too few words to tell. */
export function isForeign(readings: Reading[]): boolean {
  const words = sum(readings.map((reading) => reading.language.words));
  return words >= FEWEST_WORDS && sum(readings.map((reading) => reading.language.english)) < words * LEAST_ENGLISH;
}
