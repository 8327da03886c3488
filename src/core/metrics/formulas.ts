import { round, sum } from "../numbers.ts";

/** What the formulas need to know of a text. The counts of a text are the sums of its sentences'. */
export interface Counts {
  sentences: number;
  words: number;
  syllables: number;
  /** Letters and digits. */
  letters: number;
  /** Words of three syllables or more. */
  polysyllables: number;
  /** Those polysyllables that are not names, compounds, or shorter words with -es, -ed or -ing. */
  complexWords: number;
  daleChallHardWords: number;
}

export function totalCounts(parts: Counts[]): Counts {
  const total = (key: keyof Counts): number => sum(parts.map((part) => part[key]));
  return {
    sentences: total("sentences"),
    words: total("words"),
    syllables: total("syllables"),
    letters: total("letters"),
    polysyllables: total("polysyllables"),
    complexWords: total("complexWords"),
    daleChallHardWords: total("daleChallHardWords"),
  };
}

export const FORMULAS = {
  fleschEase: (c: Counts) => 206.835 - (1.015 * c.words) / c.sentences - (84.6 * c.syllables) / c.words,
  fleschKincaid: (c: Counts) => (0.39 * c.words) / c.sentences + (11.8 * c.syllables) / c.words - 15.59,
  daleChall: (c: Counts) => {
    const percent = (100 * c.daleChallHardWords) / c.words;
    return 0.1579 * percent + (0.0496 * c.words) / c.sentences + (percent > 5 ? 3.6365 : 0);
  },
  smog: (c: Counts) => 1.043 * Math.sqrt((30 * c.polysyllables) / c.sentences) + 3.1291,
  gunningFog: (c: Counts) => 0.4 * (c.words / c.sentences + (100 * c.complexWords) / c.words),
  ari: (c: Counts) => (4.71 * c.letters) / c.words + (0.5 * c.words) / c.sentences - 21.43,
  colemanLiau: (c: Counts) => (5.88 * c.letters) / c.words - (29.6 * c.sentences) / c.words - 15.8,
};

export type Formulas = Record<keyof typeof FORMULAS, number>;

/** `counts` must hold at least one word. */
export const formulasOf = (counts: Counts): Formulas =>
  Object.fromEntries(Object.entries(FORMULAS).map(([name, formula]) => [name, round(formula(counts), 1)])) as Formulas;

export const FORMULA_NAMES: Record<keyof Formulas, string> = {
  fleschEase: "Flesch ease",
  fleschKincaid: "Flesch-Kincaid",
  daleChall: "Dale-Chall",
  smog: "SMOG",
  gunningFog: "Gunning Fog",
  ari: "ARI",
  colemanLiau: "Coleman-Liau",
};
