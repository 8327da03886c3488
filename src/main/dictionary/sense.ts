import { sum } from "../../core/numbers.ts";
import { zipf } from "../../core/text/lexicon.ts";
import { isContent } from "../../core/text/token.ts";
import { baseForms, wordsOf } from "../../core/text/word.ts";
import { stemsOf, type Use } from "./use.ts";
import { type Sense, type Synset, sensesOf, synsetAt, type WordClass } from "./wordnet.ts";

export interface Meaning extends Sense, Synset {
  /** How likely it is to be meant. The shares of a word's meanings add up to 1. */
  share: number;
}

export const WORD_CLASSES: WordClass[] = ["n", "v", "a", "r"];
/** The odds that the tagger chose the wrong class. */
const OTHER_CLASS = 0.08;
const MOST_LINKS = 12;
/** Words commoner than this Zipf frequency say nothing about a sense. */
const TELLING = 5.3;

/** The senses of the word as it stands and of its stem. Those that WordNet writes with a capital are names. */
function candidates(use: Use): (Sense & Synset)[] {
  const exact = sensesOf(use.folded);
  return WORD_CLASSES.flatMap((wordClass) => {
    const inClass = (senses: Sense[]): Sense[] => senses.filter((sense) => sense.wordClass === wordClass);
    const stems = stemsOf(use, wordClass).map((stem) => inClass(sensesOf(stem)));
    return [...inClass(exact), ...(stems.find((senses) => senses.length) ?? [])];
  })
    .map((sense) => ({ ...sense, ...synsetAt(sense) }))
    .filter(({ words, lemma }) => words.includes(lemma));
}

const textOf = ({ words, gloss, examples }: Synset): string => `${words.join(" ")} ${gloss} ${examples}`;
const formsIn = (text: string): Set<string> => new Set(wordsOf(text).flatMap(baseForms));

/** How strongly the sentence's words point to a synset. Rare words count most, and those of related synsets half. */
function overlap(synset: Synset, context: string[]): number {
  const own = formsIn(textOf(synset));
  const links = synset.links.filter(({ symbol }) => symbol !== ";u").slice(0, MOST_LINKS);
  const related = formsIn(links.map(synsetAt).map(textOf).join(" "));
  return sum(
    context.map((word) => {
      const weight = Math.min(1.5, Math.max(0, TELLING - zipf(word)));
      return own.has(word) ? weight : related.has(word) ? weight / 2 : 0;
    }),
  );
}

/** The word's meanings in WordNet, likeliest first. */
export function meaningsOf(use: Use): Meaning[] {
  const context = [...new Set([...use.before, ...use.after].filter(isContent).map(({ lemma }) => lemma))].filter(
    (lemma) => lemma !== use.lemma,
  );
  const senses = candidates(use);
  const weights = senses.map((sense) => {
    // The counts are small and come from American print of 1961, so they are flattened.
    const frequency = (sense.count + 1) ** 0.7 / Math.sqrt(sense.rank);
    const fit = !use.wordClass || sense.wordClass === use.wordClass ? 1 : OTHER_CLASS;
    return frequency * fit * (senses.length > 1 ? 1 + overlap(sense, context) : 1) ** 1.5;
  });
  const total = sum(weights);
  return senses.map((sense, i) => ({ ...sense, share: weights[i] / total })).sort((a, b) => b.share - a.share);
}

/** Whether the word and a neighbour make a phrase with a meaning of its own, as in "guinea pig" or "fend off". */
export function inPhrase({ folded, lemma, before, after }: Use, meaning: Meaning): boolean {
  const [previous, next] = [before.at(-1), after.at(0)];
  const phrases = [folded, lemma].flatMap((form) => [`${previous?.folded} ${form}`, `${form} ${next?.lemma}`]);
  const isKindOf = (sense: Sense): boolean =>
    [sense, ...synsetAt(sense).links].some(({ offset }) => offset === meaning.offset);
  return [...new Set(phrases)].map(sensesOf).some((senses) => senses.length > 0 && !senses.some(isKindOf));
}
