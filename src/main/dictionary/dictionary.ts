import { contains } from "../../core/text/span.ts";
import { findSubstitutes } from "../../core/text/substitute.ts";
import { isOffensive, mentions, wordingOf } from "./gloss.ts";
import { plainEntry } from "./plain.ts";
import { inPhrase, type Meaning, meaningsOf, WORD_CLASSES } from "./sense.ts";
import { type Entry, findUse, type Use } from "./use.ts";

/** The share of the odds that a WordNet sense must have. */
const SURE = 0.85;

function fromOwn(use: Use, meanings: Meaning[]): Entry | undefined {
  const isListed = (wordClass?: string): boolean => meanings.some((meaning) => meaning.wordClass === wordClass);
  const tagged = use.wordClass && plainEntry(use, use.wordClass);
  if (tagged) return tagged;
  // Before a noun, the tagger cannot tell an adjective from another noun.
  if (isListed(use.wordClass) && use.after[0]?.pos === "NOUN" && use.wordClass !== "v") {
    const other = plainEntry(use, use.wordClass === "n" ? "a" : "n");
    return other && { ...other, sure: other.sure && use.wordClass === "n" };
  }
  if (isListed(use.wordClass)) return undefined;
  const wordClass = meanings[0]?.wordClass;
  const entry = (wordClass ? [wordClass] : WORD_CLASSES).map((name) => plainEntry(use, name)).find(Boolean);
  return entry && { ...entry, sure: entry.sure && meanings.every((meaning) => meaning.wordClass === wordClass) };
}

function fromWordNet(use: Use, meanings: Meaning[]): Entry | undefined {
  const [meaning] = meanings;
  const definition = meaning && !isOffensive(meaning) && wordingOf(meaning);
  if (!definition) return undefined;
  return { definition, sure: meaning.share >= SURE && !meanings.some(isOffensive) && !inPhrase(use, meaning) };
}

export const dictionary = {
  /**
   * A short definition of a word or phrase, or of its lemma, in the sense of its first use in `sentence`. Undefined for
   * names, for unknown or offensive words, and where the likeliest sense has no short wording.
   */
  async define(word: string, sentence: string): Promise<Entry | undefined> {
    const use = findUse(word.trim(), sentence);
    if (!use) return undefined;
    const meanings = meaningsOf(use);
    const substitutes = findSubstitutes(use.tokens).find((span) => contains(span, use));
    const inIdiom = substitutes !== undefined && !contains(use, substitutes);
    const safe = inIdiom ? [] : (substitutes?.safe.filter((plain) => !mentions(plain, use.folded)) ?? []);
    const distinct = safe.filter((plain, i) => !safe.slice(0, i).some((earlier) => mentions(plain, earlier)));
    const entry =
      fromOwn(use, meanings) ??
      (safe.length ? { definition: distinct.slice(0, 2).join(", "), sure: true } : undefined) ??
      (use.name ? undefined : fromWordNet(use, meanings));
    return entry && { ...entry, sure: entry.sure && !inIdiom };
  },
};
