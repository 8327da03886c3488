import { spanOfMatch } from "../text/span.ts";
import type { Token } from "../text/token.ts";
import type { Chunk } from "./phrase.ts";

/** One letter a token, so that the grammar can be a regular expression. */
const LETTERS: Record<string, string> = {
  NOUN: "n",
  PROPN: "n",
  X: "n",
  NUM: "9",
  PRON: "r",
  DET: "d",
  ADJ: "j",
  ADV: "a",
  VERB: "v",
  AUX: "x",
  PART: "t",
  ADP: "p",
};
const POSSESSIVE = /^(?:my|your|his|her|its|our|their)$/;

const NOUN_PHRASE = "(?:d+(?:a*[jv9]c?)*[n9]+|d*(?:a*[j9]c?)*[n9]+|d+a*j+|r)";
const GRAMMAR = new RegExp(
  `(?<PP>p+${NOUN_PHRASE})|(?<NP>${NOUN_PHRASE})|(?<ADJP>a*j(?:ca*j)*)|(?<VP>[at]*[xv](?:[at]*[xv])*(?:a+(?![aj]))?|a+)`,
  "g",
);
const TYPES = ["PP", "NP", "ADJP", "VP"] as const;

function letterOf(token: Token, i: number, tokens: Token[]): string {
  if (token.kind === "mark" || token.kind === "address") return " ";
  if (POSSESSIVE.test(token.folded)) return "d";
  if (token.pos === "CCONJ" && tokens[i - 1]?.pos === "ADJ" && tokens[i + 1]?.pos === "ADJ") return "c";
  return LETTERS[token.pos] ?? " ";
}

/** Flat phrases that do not overlap, in order. An adverb that stands alone counts as a verb phrase. */
export function chunk(tokens: Token[]): Chunk[] {
  return Array.from(tokens.map(letterOf).join("").matchAll(GRAMMAR), (match) => {
    const { start, end } = spanOfMatch(match);
    const type = TYPES.find((name) => match.groups?.[name]) ?? "NP";
    return { start: tokens[start].start, end: tokens[end - 1].end, type };
  });
}
