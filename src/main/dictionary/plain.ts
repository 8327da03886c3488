import { readFileSync } from "node:fs";
import { best, sum } from "../../core/numbers.ts";
import { baseForms, wordsOf } from "../../core/text/word.ts";
import { resource } from "../paths.ts";
import { type Entry, stemsOf, type Use } from "./use.ts";
import type { WordClass } from "./wordnet.ts";

/**
 * definitions.json goes from "spelling/spelling class" to "definition @ cue cue | definition @ cue cue". The usual sense is
 * first. Cues are words that point to a sense; a first sense without any is meant unless another's cue is there. A key
 * with a capital is for the word as a name.
 */
let table: Map<string, string> | undefined;

function entryAt(key: string): string | undefined {
  table ??= new Map(
    Object.entries<string>(JSON.parse(readFileSync(resource("words", "definitions.json"), "utf8"))).flatMap(
      ([words, senses]) =>
        words
          .slice(0, -2)
          .split("/")
          .map((word): [string, string] => [word + words.slice(-2), senses]),
    ),
  );
  return table.get(key);
}

/** A cue next to the word outweighs one further off by enough to be sure. */
const NEIGHBOUR = 3;

function choose(entry: string, { before, after }: Use): Entry {
  const formsOf = (tokens: Use["tokens"]): Set<string> =>
    new Set(tokens.flatMap(({ folded, lemma }) => [lemma, ...wordsOf(folded).flatMap(baseForms)]));
  const near = formsOf([...before.slice(-1), ...after.slice(0, 1)]);
  const all = formsOf([...before, ...after]);
  const senses = entry.split(" | ").map((sense) => {
    const [definition, cues] = sense.split(" @ ");
    const weights = cues?.split(" ").map((cue) => (near.has(cue) ? NEIGHBOUR : Number(all.has(cue))));
    // A sense without cues counts for half of one: a single distant cue for another sense settles nothing.
    return { definition, weight: weights ? sum(weights) : 0.5 };
  });
  const chosen = best(senses, ({ weight }) => weight);
  return {
    definition: chosen.definition,
    sure: senses.every((other) => other === chosen || chosen.weight > 2 * other.weight),
  };
}

/** The project's own definition, in plain words. */
export function plainEntry(use: Use, wordClass: WordClass): Entry | undefined {
  const keys = [use.folded, ...stemsOf(use, wordClass)].map((form) => `${form} ${wordClass}`);
  const common = keys.map(entryAt).find(Boolean);
  const proper = keys.map((key) => entryAt(key[0].toUpperCase() + key.slice(1))).find(Boolean);
  const entry = use.name ? (proper ?? common) : (common ?? proper);
  if (!entry) return undefined;
  const { definition, sure } = choose(entry, use);
  return { definition, sure: sure && (!use.name || entry === proper) };
}
