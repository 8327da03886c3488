import { countSentence } from "../metrics/count.ts";
import { clamp, round, sigmoid, sum } from "../numbers.ts";
import { findIdioms } from "../phrases/idiom.ts";
import { findLongClauses, findPassives } from "../phrases/syntax.ts";
import type { LevelNetwork } from "../ports.ts";
import { zipf } from "../text/lexicon.ts";
import { isCounted, type Token, tokenize } from "../text/token.ts";
import { apply, calibration } from "./calibration.ts";
import { encode } from "./encoding.ts";
import type { Sample } from "./level.ts";
import type { Reading, Word } from "./reading.ts";

const EVERYDAY = 4.2;
/** A name may be unfamiliar, but it is not vocabulary: its difficulty stays under this. */
const NAME_DIFFICULTY = 0.4;
const LATIN = /^[\p{Script=Latin}\P{L}]+$/u;

function languageOf(tokens: Token[]): Reading["language"] {
  const words = tokens.filter((token) => token.kind === "word" && !(token.name && LATIN.test(token.text)));
  // Scripts without spaces put many words in one token.
  const count = (token: Token): number => (LATIN.test(token.text) ? 1 : Math.ceil(token.text.length / 3));
  const english = words.filter(
    ({ folded, lemma }) => folded.length > 1 && Math.max(zipf(folded), zipf(lemma)) >= EVERYDAY,
  );
  return { words: sum(words.filter((token) => !/^[a-z]$/.test(token.folded)).map(count)), english: english.length };
}

export async function readSentence(network: LevelNetwork, sentence: string): Promise<Reading> {
  const tokens = tokenize(sentence);
  const encoding = encode(tokens, network.pieces);
  const { vector, levels, hardness } = await network.read(encoding);
  const words = tokens.flatMap(({ kind, start, end, lemma, name }, i): Word[] => {
    const piece = encoding.owners.indexOf(i);
    if (kind !== "word" || piece < 0) return [];
    const difficulty = round(sigmoid(hardness[piece]) * (name ? NAME_DIFFICULTY : 1), 4);
    return [{ start, end, lemma, difficulty, level: name ? 0 : round(clamp(levels[piece], 0, 5), 2), name }];
  });
  return {
    cefrScore: round(clamp(apply(calibration.sentence, vector), 0, 5), 3),
    vector: vector.map((value) => round(value, 4)),
    words,
    counts: countSentence(tokens),
    language: languageOf(tokens),
    passives: findPassives(tokens),
    idioms: findIdioms(tokens),
    longClauses: findLongClauses(tokens),
  };
}

/** `passage` has one sentence a line. */
export async function readPassage(network: LevelNetwork, passage: string): Promise<Sample> {
  const tokens = passage.split("\n").flatMap((sentence) => tokenize(sentence));
  const vector = await network.readPassage(encode(tokens, network.pieces));
  return { vector: vector.map((value) => round(value, 4)), words: tokens.filter(isCounted).length };
}
