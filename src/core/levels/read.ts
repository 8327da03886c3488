import { countSentence } from "../metrics/count.ts";
import { clamp, round, sigmoid, sum } from "../numbers.ts";
import { findIdioms } from "../phrases/idiom.ts";
import { findLongClauses, findPassives } from "../phrases/syntax.ts";
import type { LevelNetwork } from "../ports.ts";
import { isFamiliar, zipf } from "../text/lexicon.ts";
import { isCounted, type Token, tokenize } from "../text/token.ts";
import { baseForms } from "../text/word.ts";
import { apply, calibration } from "./calibration.ts";
import { encode } from "./encoding.ts";
import type { Sample } from "./level.ts";
import type { Reading, Word } from "./reading.ts";

const EVERYDAY = 4.2;
/** Words of this Zipf frequency or less are B2 at least. */
const RARE = 3.1;
/** Frequent in the subtitles that the word list comes from, but far more so in other languages. */
const BORROWED = /^(?:de|la|el|le|da|al|ma|ya|ha|ho|en|un)$/;
/** A name may be unfamiliar, but it is not vocabulary: its difficulty stays under this. */
const NAME_DIFFICULTY = 0.4;
const LATIN = /^[\p{Script=Latin}\P{L}]+$/u;

/** Short words are often shared between languages by chance, so those must be everyday English to count. */
function isEnglish({ folded, lemma }: Token): boolean {
  const frequency = Math.max(zipf(folded), zipf(lemma));
  return (
    !BORROWED.test(folded) &&
    (frequency >= EVERYDAY || isFamiliar(folded, lemma) || (folded.length >= 5 && frequency > 0))
  );
}

/** Long names of substances and the like, which are in no everyday list and say little about the language. */
const isJargon = (token: Token): boolean =>
  /^.{5,}(?:ase|ism|ine|ate|yte|sis|tis|oid)s?$/.test(token.folded) && !isEnglish(token);

function languageOf(tokens: Token[]): Reading["language"] {
  const latin = (token: Token): boolean => LATIN.test(token.text);
  const words = tokens.filter(
    (token) => token.kind === "word" && !(latin(token) && (token.name || token.text.length === 1 || isJargon(token))),
  );
  // Scripts without spaces put many words in one token.
  const count = (token: Token): number => (latin(token) ? 1 : Math.ceil(token.text.length / 3));
  return { words: sum(words.map(count)), english: words.filter(isEnglish).length };
}

/** The model reads a word's level from its first piece, which says little of a rare compound such as "near-flawless". */
function lowestLevel({ folded, lemma }: Token): number {
  const frequency = Math.max(...[lemma, ...baseForms(folded)].map(zipf));
  return isFamiliar(folded, lemma) ? 0 : clamp(3 + RARE - frequency, 0, 3);
}

export async function readSentence(network: LevelNetwork, sentence: string): Promise<Reading> {
  const tokens = tokenize(sentence);
  const encoding = encode(tokens, network.pieces);
  const { vector, levels, hardness } = await network.read(encoding);
  const words = tokens.flatMap(({ kind, start, end, lemma, name }, i): Word[] => {
    const piece = encoding.owners.indexOf(i);
    if (kind !== "word" || piece < 0) return [];
    const difficulty = round(sigmoid(hardness[piece]) * (name ? NAME_DIFFICULTY : 1), 4);
    return [
      {
        start,
        end,
        lemma,
        difficulty,
        level: name ? 0 : round(clamp(levels[piece], lowestLevel(tokens[i]), 5), 2),
        name,
      },
    ];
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
