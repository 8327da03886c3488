import { sum } from "../numbers.ts";
import { isFamiliar } from "../text/lexicon.ts";
import { syllablesIn } from "../text/syllables.ts";
import { isCounted, type Token } from "../text/token.ts";
import type { Counts } from "./formulas.ts";

const syllablesOf = (token: Token): number => (token.kind === "word" ? syllablesIn(token.folded) : 1);

const isComplex = ({ name, folded, lemma }: Token): boolean =>
  !name && !folded.includes("-") && syllablesIn(/(?:es|ed|ing)$/.test(folded) ? lemma : folded) >= 3;

/** Counts one sentence. A number is a familiar word of one syllable; an address is no word at all. */
export function countSentence(tokens: Token[]): Counts {
  const words = tokens.filter(isCounted);
  const long = words.filter((word) => syllablesOf(word) >= 3);
  const unfamiliar = words.filter((word) => word.kind === "word" && !word.name && !isFamiliar(word.folded, word.lemma));
  return {
    sentences: words.length ? 1 : 0,
    words: words.length,
    syllables: sum(words.map(syllablesOf)),
    letters: sum(words.map((word) => word.folded.replace(/[^\p{L}\p{N}]/gu, "").length)),
    polysyllables: long.length,
    complexWords: long.filter(isComplex).length,
    daleChallHardWords: unfamiliar.length,
  };
}
