import { isFamiliar, zipf } from "../text/lexicon.ts";
import { syllablesIn } from "../text/syllables.ts";
import { isContent, type Token } from "../text/token.ts";

/** A sentence as the level model reads it. Training reads the same, written by `training/levels/prepare.ts`. */
export interface Encoding {
  ids: number[];
  /** `FEATURES` values for each piece. */
  features: number[][];
  /** For each piece, the index of its token, or -1 for the opening and closing marks. */
  owners: number[];
}

/** Splits a folded word into the ids of its word pieces. */
export type Pieces = (word: string) => number[];

export const FEATURES = 12;
const [OPEN, CLOSE] = [101, 102];
const MOST_PIECES = 254;
const NONE: number[] = Array(FEATURES).fill(0);

function featuresOf(token: Token, continues: boolean): number[] {
  if (token.kind !== "word") return NONE;
  const frequency = zipf(token.folded);
  const rarity = (value: number): number => (token.name ? 0 : (5 - Math.max(value, 1)) / 2);
  return [
    1,
    continues,
    token.name,
    /^\p{Lu}/u.test(token.text),
    rarity(frequency),
    rarity(Math.max(frequency, zipf(token.lemma))),
    frequency === 0,
    !token.name && !isFamiliar(token.folded, token.lemma),
    (Math.min(token.folded.length, 16) - 5) / 4,
    (Math.min(syllablesIn(token.folded), 6) - 1) / 2,
    isContent(token),
    token.pos === "VERB",
  ].map(Number);
}

/** Web and mail addresses are left out: nobody reads them as words. */
export function encode(tokens: Token[], pieces: Pieces): Encoding {
  const body = tokens
    .flatMap((token, owner) =>
      (token.kind === "address" ? [] : pieces(token.folded)).map((id, i) => ({
        id,
        owner,
        features: featuresOf(token, i > 0),
      })),
    )
    .slice(0, MOST_PIECES);
  return {
    ids: [OPEN, ...body.map((piece) => piece.id), CLOSE],
    features: [NONE, ...body.map((piece) => piece.features), NONE],
    owners: [-1, ...body.map((piece) => piece.owner), -1],
  };
}
