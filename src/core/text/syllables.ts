import { dictionary } from "cmu-pronouncing-dictionary";
import { syllable } from "syllable";
import { sum } from "../numbers.ts";

function inPart(part: string): number {
  const sounds = Object.hasOwn(dictionary, part) ? dictionary[part] : undefined;
  return Math.max(1, sounds?.match(/\d/g)?.length ?? syllable(part.slice(0, 50)));
}

/** Syllables in a folded word: from the CMU dictionary, and by rule for words that it lacks. */
export const syllablesIn = (word: string): number => sum(word.split("-").map(inPart));
