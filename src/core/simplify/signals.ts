import { type CefrTarget, excess, promptLevel, type Target } from "../levels/target.ts";
import { FORMULAS } from "../metrics/formulas.ts";
import { clamp, sum } from "../numbers.ts";
import type { Candidate } from "./candidate.ts";

interface Case {
  source: Candidate;
  candidate: Candidate;
  target: Target;
}

const PLAIN: Record<CefrTarget, { words: number; ease: number }> = {
  A1: { words: 10, ease: 80 },
  A2: { words: 15, ease: 70 },
  B1: { words: 20, ease: 60 },
  B2: { words: 25, ease: 50 },
};

/** 1 inside the range, and falling away outside it. */
const within = (value: number, low: number, high: number): number => Math.min(1, value / low, high / value) ** 2;

const syllablesPerWord = ({ read: { counts } }: Candidate): number => counts.syllables / counts.words;

/**
 * The sentence judge's signals, each 0 to 1. Key information is judged by meaning, since matching phrases as strings
 * would reward keeping the hard words. The two ratios allow what human simplifiers do: they split, and often add words.
 */
const SIGNALS: Record<string, { weight: number; of(judged: Case): number }> = {
  meaning: { weight: 3, of: ({ candidate: { comparison } }) => (comparison.meaning / 100) * (1 - comparison.risk) },
  keyInformation: { weight: 2, of: ({ candidate }) => 1 - candidate.comparison.loss },
  fidelity: { weight: 3, of: ({ candidate }) => 0.1 ** candidate.comparison.flags.length },
  readability: {
    weight: 4,
    of({ candidate: { read, level }, target }) {
      const { words, ease } = PLAIN[promptLevel(target)];
      const length = Math.min(1, (words * read.counts.sentences) / read.counts.words);
      const flesch = clamp(FORMULAS.fleschEase(read.counts) / ease, 0.1, 1);
      return (length * flesch) ** 0.25 * Math.exp(-Math.max(0, excess(level, target), -excess(level, target) - 0.5));
    },
  },
  lexicalGain: {
    weight: 1,
    of: ({ source, candidate }) => clamp(0.6 + syllablesPerWord(source) - syllablesPerWord(candidate), 0, 1),
  },
  fluency: { weight: 1, of: ({ candidate }) => (candidate.perplexity ?? 1) ** -0.25 },
  compression: {
    weight: 1,
    of: ({ source, candidate }) => within(candidate.read.counts.words / source.read.counts.words, 0.6, 1.4),
  },
  format: {
    weight: 1,
    of: ({ source, candidate }) =>
      candidate.text.length > 1200 ? 0 : within(candidate.read.counts.sentences / source.read.counts.sentences, 0.7, 4),
  },
};

/** The weighted geometric mean of the eight signals. */
export function judgeSentence(judged: Case): number {
  const signals = Object.values(SIGNALS);
  const logs = signals.map((signal) => signal.weight * Math.log(Math.max(signal.of(judged), 1e-6)));
  return Math.exp(sum(logs) / sum(signals.map((signal) => signal.weight)));
}
