import { clamp } from "../numbers.ts";
import { Problem } from "../problem.ts";

/** A rewrite against its source; 1 is no change. Measured from the pair in training, and set by the user in use. */
export interface Dials {
  /** W: ratio of words. */
  words: number;
  /** C: ratio of characters. */
  characters: number;
  /** L: Levenshtein similarity, by character. */
  likeness: number;
  /** WR: ratio of lexical complexity. */
  rarity: number;
  /** DTD: ratio of the deepest sentence's depth. */
  depth: number;
}

/** The order of the model's control tokens. */
export const DIAL_ORDER = ["words", "characters", "likeness", "rarity", "depth"] as const;

const setting = (words: number, characters: number, likeness: number, rarity: number, depth: number): Dials => ({
  words,
  characters,
  likeness,
  rarity,
  depth,
});

/** Settings that make different kinds of change. */
export const SETTINGS = {
  swap: setting(1, 0.95, 0.82, 0.88, 0.95),
  split: setting(1.08, 1, 0.72, 0.86, 0.65),
  bold: setting(0.95, 0.85, 0.58, 0.8, 0.65),
  cut: setting(0.75, 0.68, 0.55, 0.82, 0.72),
};
export type Setting = keyof typeof SETTINGS;

export const DEFAULT_DIALS = setting(0.9, 0.83, 0.62, 0.85, 0.72);

/** Halfway from the dials to no change. */
export const milder = (dials: Dials): Dials =>
  Object.fromEntries(DIAL_ORDER.map((name) => [name, (1 + dials[name]) / 2])) as Record<keyof Dials, number>;

/** What the model has seen enough of. */
export const DIAL_RANGES: Record<keyof Dials, [number, number]> = {
  words: [0.5, 1.25],
  characters: [0.5, 1.25],
  likeness: [0.4, 1],
  rarity: [0.7, 1.05],
  depth: [0.5, 1.05],
};

/** The dials with one turned. Words and characters cannot part far, so each takes the other along. */
export function withDial(dials: Dials, name: keyof Dials, value: number): Dials {
  const other = name === "words" ? "characters" : name === "characters" ? "words" : undefined;
  const along = other && { [other]: clamp((dials[other] * value) / dials[name], ...DIAL_RANGES[other]) };
  return { ...dials, ...along, [name]: value };
}

const TOKENS: Record<string, keyof Dials> = { W: "words", C: "characters", L: "likeness", WR: "rarity", DTD: "depth" };

/** Adds "WR=0.8" to the dials that have been given so far. */
export function parseDial(text: string, given: Partial<Dials> = {}): Partial<Dials> {
  const [, token = "", value] = /^(\w+)[=_](\d*\.?\d+)$/.exec(text.trim()) ?? [];
  const name = TOKENS[token.toUpperCase()];
  if (!name) throw new Problem(`"${text}" is not a dial setting. Give W, C, L, WR or DTD and a ratio, such as W=0.8.`);
  const [low, high] = DIAL_RANGES[name];
  if (Number(value) < low || Number(value) > high) throw new Problem(`The dial ${token} goes from ${low} to ${high}.`);
  return { ...given, [name]: Number(value) };
}

/** The default dials, with those given. */
export const dialsFrom = (given: Partial<Dials> = {}): Dials => ({
  ...DIAL_ORDER.reduce((dials, name) => withDial(dials, name, given[name] ?? dials[name]), DEFAULT_DIALS),
  ...given,
});
