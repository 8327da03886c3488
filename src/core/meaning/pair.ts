import type { Pieces } from "../levels/encoding.ts";
import { best } from "../numbers.ts";
import { contains } from "../text/span.ts";
import { findSubstitutes } from "../text/substitute.ts";
import type { Token } from "../text/token.ts";
import { baseForms } from "../text/word.ts";
import type { Match } from "./flag.ts";
import { carriesFact, type Passage, type Sentence, sentencesIn, stemOf, tokensIn } from "./passage.ts";

/** A match as the meaning model reads it. Training reads the same, written by `training/meaning/prepare.ts`. */
export interface PairEncoding {
  ids: number[];
  /** For each piece: its `Part` times 3, plus 2 if the other side has its word, or 1 if only the context has; or a `Swapped`. */
  marks: number[];
  /** For each piece of the output, its token. */
  owners: (Token | undefined)[];
}

/** The order of the model's outputs for a pair. */
export const Verdict = { wrong: 0, loss: 1, meaning: 2, contradicts: 3 } as const;

const Part = { none: 0, context: 1, source: 2, output: 3 } as const;
/** The marks of a word that gave way to a substitute from the table, and of that substitute. */
const Swapped = { source: 7, safe: 12, possible: 13 } as const;
const [OPEN, SEPARATE] = [1, 2];
const LONGEST_SIDE = 250;
/** Context is looked for this many sentences either side. */
const NEARBY = 6;
const POINTS_BACK = /^(?:he|she|it|they|his|her|its|their|him|them|this|these|those|such)(?:'|$)/;

/** The other sentences that the output may rest on: one that it takes words from, and the one that a pronoun points to. */
function contextOf(source: Passage, focus: Sentence[], output: Token[]): Sentence[] {
  const first = source.sentences.indexOf(focus[0]);
  if (first < 0) return [];
  const nearby = source.sentences.slice(Math.max(0, first - NEARBY), first + focus.length + NEARBY);
  const others = nearby.filter((sentence) => !focus.includes(sentence));
  const unexplained = new Set(
    output
      .filter(carriesFact)
      .map(stemOf)
      .filter((stem) => !focus.some((s) => s.stems.has(stem))),
  );
  const explained = (sentence: Sentence): number => sentence.stems.intersection(unexplained).size;
  const lender = others.length
    ? best(others, (sentence) => explained(sentence) - Math.abs(sentence.start - focus[0].start) / 1e5)
    : undefined;
  const pointsBack = focus[0].tokens.slice(0, 4).some((token) => POINTS_BACK.test(token.folded));
  return others.filter(
    (sentence) =>
      (sentence === lender && explained(sentence) > 0) || (pointsBack && sentence === source.sentences[first - 1]),
  );
}

/** The marks of the tokens on both sides that the table accounts for. */
function swapsIn(before: Token[], after: Token[]): Map<Token, number> {
  const marks = new Map<Token, number>();
  const places = Map.groupBy(after, stemOf);
  const byWord = (word: string): Token[] =>
    after.filter((token) => token.folded === word || token.lemma === word || baseForms(word).includes(token.lemma));
  for (const entry of findSubstitutes(before)) {
    const gone = before.filter((token) => contains(entry, token) && !places.has(stemOf(token)));
    for (const kind of gone.length ? (["possible", "safe"] as const) : [])
      for (const words of entry[kind].map((choice) => choice.split(" ").map(byWord))) {
        if (!words.every((tokens) => tokens.length)) continue;
        for (const token of gone) marks.set(token, Swapped.source);
        for (const token of words.flat()) marks.set(token, Swapped[kind]);
      }
  }
  return marks;
}

export function encodePair(source: Passage, output: Passage, match: Match, pieces: Pieces): PairEncoding {
  const focus = sentencesIn(source, match.source);
  const after = tokensIn(output, match.output);
  const context = contextOf(source, focus, after);
  const stems = (tokens: Token[]): Set<string> => new Set(tokens.map(stemOf));
  const [inFocus, inContext, inOutput] = [focus.flatMap((s) => s.tokens), context.flatMap((s) => s.tokens), after].map(
    stems,
  );

  const swaps = swapsIn(
    focus.flatMap((s) => s.tokens),
    after,
  );
  const spell = (token: Token, mark: number, owner?: Token) =>
    // "n't" is spelt out so that a negation always looks the same.
    token.text
      .replace(/[’‘]/g, "'")
      .replace(/[“”]/g, '"')
      .replace(/(?<!ca|wo)n't$/i, " not")
      .split(" ")
      .flatMap(pieces)
      .map((id) => ({ id, mark, owner }));
  const premise = (sentences: Sentence[]) =>
    sentences
      .toSorted((a, b) => a.start - b.start)
      .flatMap((sentence) => {
        const part = focus.includes(sentence) ? Part.source : Part.context;
        return sentence.tokens.flatMap((token) =>
          spell(token, swaps.get(token) ?? 3 * part + (inOutput.has(stemOf(token)) ? 2 : 0)),
        );
      });
  const withContext = premise([...context, ...focus]);
  const claim = after.flatMap((token) => {
    const found = inFocus.has(stemOf(token)) ? 2 : Number(inContext.has(stemOf(token)));
    return spell(token, (found < 2 && swaps.get(token)) || 3 * Part.output + found, token);
  });
  const edge = (id: number) => ({ id, mark: Part.none, owner: undefined });
  const all = [
    edge(OPEN),
    ...(withContext.length <= LONGEST_SIDE ? withContext : premise(focus).slice(0, LONGEST_SIDE)),
    edge(SEPARATE),
    ...claim.slice(0, LONGEST_SIDE),
    edge(SEPARATE),
  ];
  return {
    ids: all.map((piece) => piece.id),
    marks: all.map((piece) => piece.mark),
    owners: all.map((piece) => piece.owner),
  };
}
