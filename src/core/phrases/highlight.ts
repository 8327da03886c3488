import type { Reading, Word } from "../levels/reading.ts";
import { cefrOf } from "../levels/scale.ts";
import { cefrScoreFor, type Target } from "../levels/target.ts";
import { best, sum } from "../numbers.ts";
import { contains, overlaps, type Span, sliceOf } from "../text/span.ts";
import { baseForms, fold } from "../text/word.ts";
import type { Phrase } from "./phrase.ts";

export interface Highlight extends Span {
  reason: "rare word" | "idiom" | "passive" | "long clause";
  message: string;
  /** Whether it lies in one of the phrases that raise the sentence's level most. */
  strong: boolean;
}

/** Who the text is for. `known` holds folded words that the class has learnt. */
export interface Readers {
  target: Target;
  known: ReadonlySet<string>;
}

/** Readers at or above these CEFR scores take each in their stride. */
const MANAGED_FROM = { passive: 2, idiom: 3, longClause: 3 };
const ABOVE_TARGET = 0.75;
const LEAST_DIFFICULTY = 0.3;
const STRONG = 0.15;

const isKnown = (word: string, lemma: string, known: Readers["known"]): boolean =>
  known.has(lemma) || baseForms(fold(word)).some((form) => known.has(form));

/** The same for every use of a word. The tagger leaves a plural as it is when it has a capital. */
export const wordKey = ({ lemma }: Pick<Word, "lemma">): string => lemma.replace(/s$/, "");

/** The words of a sentence that lie above the target and that readers do find hard there. Never names. */
export const hardWords = (sentence: string, reading: Reading, { target, known }: Readers): Word[] =>
  reading.words.filter(
    (word) =>
      word.level >= cefrScoreFor(target) + ABOVE_TARGET &&
      word.difficulty >= LEAST_DIFFICULTY &&
      !isKnown(sliceOf(sentence, word), word.lemma, known),
  );

/**
 * What is hard in a sentence for these readers, in order. Only a long clause can overlap another highlight. A hard word's
 * highlight takes in its whole phrase where that is influential, so pass `phrases` as soon as they are known.
 */
export function highlightsOf(sentence: string, reading: Reading, phrases: Phrase[], readers: Readers): Highlight[] {
  const level = cefrScoreFor(readers.target);
  const tooHard = reading.cefrScore >= level + 0.5;
  const influential = phrases.filter((phrase) => phrase.score >= STRONG);
  const found: Highlight[] = [];
  const highlight = ({ start, end }: Span, reason: Highlight["reason"], message: string): Highlight => {
    const strong = reason !== "long clause" && influential.some((phrase) => overlaps(phrase, { start, end }));
    return { start, end, reason, message, strong };
  };
  const isFree = (span: Span): boolean => !found.some((other) => overlaps(other, span));

  for (const idiom of level < MANAGED_FROM.idiom ? reading.idioms : [])
    if (isFree(idiom) && !readers.known.has(fold(sliceOf(sentence, idiom))))
      found.push(highlight(idiom, "idiom", "Idiom: the words do not mean what they usually do."));

  const hard = hardWords(sentence, reading, readers).filter(isFree);
  const spanFor = (word: Word): Span => influential.find((phrase) => contains(phrase, word) && isFree(phrase)) ?? word;
  for (const [span, words] of Map.groupBy(hard, spanFor)) {
    const hardest = best(words, (word) => word.level);
    found.push(
      highlight(span, "rare word", `Rare word: “${sliceOf(sentence, hardest)}” is about ${cefrOf(hardest.level)}.`),
    );
  }

  for (const passive of tooHard && level < MANAGED_FROM.passive ? reading.passives : [])
    if (isFree(passive)) found.push(highlight(passive, "passive", "Passive: it is easier to read who does what."));

  for (const clause of tooHard && level < MANAGED_FROM.longClause ? reading.longClauses : []) {
    const length = sum(reading.words.map((word) => Number(contains(clause, word))));
    found.push(highlight(clause, "long clause", `Long clause: ${length} words without a pause.`));
  }
  return found.sort((a, b) => a.start - b.start || b.end - a.end);
}
