import table from "../../../resources/words/substitutes.json" with { type: "json" };
import type { Span } from "./span.ts";
import type { Token } from "./token.ts";

/** A hard word or phrase, and plainer ones in the same inflection. */
export interface Substitutes extends Span {
  /** These fit every common sense. */
  safe: string[];
  /** These fit some senses or constructions only. */
  possible: string[];
}

/** From "word class" to "safe; safe ? possible; possible". */
const entries: Record<string, string | undefined> = table;
const CLASSES: Record<string, string> = { NOUN: "n", PROPN: "n", VERB: "v", AUX: "v", ADJ: "a", ADV: "r" };
const LONGEST_PHRASE = 5;

function parse(entry: string): Pick<Substitutes, "safe" | "possible"> {
  const [safe, possible = []] = entry.split("?").map((list) => list.split(";").flatMap((word) => word.trim() || []));
  return { safe, possible };
}

function lookUp({ folded, pos }: Token): Pick<Substitutes, "safe" | "possible"> | undefined {
  const own = entries[`${folded} ${CLASSES[pos] ?? "o"}`] ?? entries[`${folded} o`];
  if (own) return parse(own);
  // The tagger may be wrong, or the table may have left this use out as easy.
  const other = [..."vanr"].map((name) => entries[`${folded} ${name}`]).find(Boolean);
  return other ? { safe: [], possible: Object.values(parse(other)).flat() } : undefined;
}

/** What the table has for a sentence, in order. A phrase goes before its words. Never for names. */
export function findSubstitutes(tokens: Token[]): Substitutes[] {
  const found: Substitutes[] = [];
  for (let i = 0; i < tokens.length; i++) {
    for (let length = Math.min(LONGEST_PHRASE, tokens.length - i); length > 0; length--) {
      const phrase = tokens.slice(i, i + length);
      if (phrase.some((token) => token.name)) continue;
      const entry = length > 1 && entries[`${phrase.map((token) => token.folded).join(" ")} o`];
      const choices = entry ? parse(entry) : length === 1 && lookUp(phrase[0]);
      if (!choices) continue;
      found.push({ start: phrase[0].start, end: phrase[length - 1].end, ...choices });
      i += length - 1;
      break;
    }
  }
  return found;
}
