import { distance } from "fastest-levenshtein";
import { passageOf } from "../meaning/passage.ts";
import { frequencyRank } from "../text/lexicon.ts";
import { isContent, isCounted, type Token } from "../text/token.ts";
import { depthOf } from "./depth.ts";
import type { Dials } from "./settings.ts";

export const likeness = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length, 1);

/** The third quartile of the log frequency ranks of content words, leaving out names and unlisted words. */
export function lexicalComplexity(tokens: Token[]): number {
  const logs = tokens
    .filter((token) => isContent(token) && !token.name)
    .flatMap((token) => frequencyRank(token.folded) ?? [])
    .map(Math.log1p)
    .sort((a, b) => a - b);
  const at = 0.75 * (logs.length - 1);
  return logs.length ? logs[Math.floor(at)] + (at % 1) * (logs[Math.ceil(at)] - logs[Math.floor(at)]) : 0;
}

export function measureDials(source: string, output: string): Dials {
  const [before, after] = [passageOf(source), passageOf(output)];
  const ratio = (measure: (side: typeof before) => number): number => measure(after) / measure(before) || 1;
  return {
    words: ratio(({ tokens }) => tokens.filter(isCounted).length || 1),
    characters: ratio(({ text }) => text.length || 1),
    likeness: likeness(source, output),
    rarity: ratio(({ tokens }) => lexicalComplexity(tokens) || Number.NaN),
    depth: ratio(({ sentences }) => Math.max(1, ...sentences.map(({ tokens }) => depthOf(tokens)))),
  };
}
