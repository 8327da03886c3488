import type { Span } from "../text/span.ts";
import { isCounted, type Token } from "../text/token.ts";

const BE = /^(?:am|is|are|was|were|be|been|being)(?:n't)?$/;
/** After "be", these nearly always name a state. They are passive only with "by". */
const STATES = new Set(
  (
    "tired bored excited interested worried scared frightened pleased surprised married gone done finished closed lost " +
    "supposed satisfied disappointed confused embarrassed annoyed exhausted delighted amazed shocked relaxed crowded " +
    "dressed broken hurt upset concerned determined prepared related located situated born come retired ashamed"
  ).split(" "),
);
const LONG_CLAUSE = 16;

const isParticiple = ({ pos, folded, lemma }: Token): boolean =>
  (pos === "VERB" && !/(?:ing|s)$/.test(folded) && (folded !== lemma || /(?:t|ed|read|run)$/.test(folded))) ||
  (pos === "ADJ" && /^(?!un).{3,}ed$/.test(folded));

/** From the form of "be" to its participle. */
export function findPassives(tokens: Token[]): Span[] {
  return tokens.flatMap((token, i) => {
    if (!BE.test(token.folded) || tokens[i + 1]?.folded === "being") return [];
    const at = tokens.findIndex((next, k) => k > i && next.pos !== "ADV" && next.folded !== "not");
    const verb = tokens[at];
    if (!verb || !isParticiple(verb)) return [];
    const stative = verb.pos === "ADJ" || STATES.has(verb.folded);
    return stative && tokens[at + 1]?.folded !== "by" ? [] : [{ start: token.start, end: verb.end }];
  });
}

/** Stretches that give the reader no pause for a long time. */
export function findLongClauses(tokens: Token[]): Span[] {
  const clauses: Token[][] = [[]];
  for (const token of tokens) {
    if (/^[,;:()—–]$/.test(token.text)) clauses.push([]);
    else if (isCounted(token)) clauses[clauses.length - 1].push(token);
  }
  return clauses
    .filter((clause) => clause.length >= LONG_CLAUSE)
    .map((clause) => ({ start: clause[0].start, end: clause[clause.length - 1].end }));
}
