import { zipf } from "../../core/text/lexicon.ts";
import { tokenize } from "../../core/text/token.ts";
import { baseForms, wordsOf } from "../../core/text/word.ts";
import type { Meaning } from "./sense.ts";
import { sensesOf } from "./wordnet.ts";

const LONGEST = 13;
/** A Zipf frequency: learners are likely to know words above it. */
const KNOWN = 3.7;
/** The synsets "disparagement", "ethnic slur" and "obscenity", to which WordNet links the words that are such. */
const OFFENSIVE_USAGE = new Set([6730109, 6731706, 7139048]);
const UNFIT =
  /\b(?:(?:offensive|derogatory|disparaging|pejorative|vulgar|obscene|insulting) (?:\w+ )?(?:terms?|names?|words?|slang)|slur|term of (?:abuse|contempt)|sexual(?:ly)?|sex(?:ually)? (?:acts?|appeal|organs?|partners?)|have sex|intercourse|homosexual\w*|erotic\w*|genital\w*|penis|vagina|anus|semen|orgasm|masturbat\w*|copulat\w*|prostitut\w*|promiscuous|negro\w*|mongol(?:oid|ism)|caucasoid|orientals?|gyps(?:y|ies)|eskimos?|retard(?:ed|ation)|subnormal|crippled?|savages|uncivilized|primitive (?:people|societ)\w*)\b/i;
/** What follows these only adds detail, so a gloss is whole without it. */
const DETAIL =
  /,? (?:especially|usually|typically|often|sometimes|chiefly|particularly|such as|as (?:in|by|if|for|when|from|of)|for example|including|e\.g\.|i\.e\.)(?= )/g;
/** A gloss that has said enough can also end before these. */
const CLAUSE =
  /,? (?:(?:and|but) (?:having|used|is|are)|having|used|characterized|consisting|containing|so as|in order|(?<=, )which)(?= )/g;
const VAGUE =
  /\b(?:that|which|who|whose|where|when|whereby)(?: \S+){0,2}$|\b(?:persons?|someone|something|substances?|materials?|devices?|instruments?|conditions?|states?|process(?:es)?|compounds?|objects?|tools?)$/;

const lengthOf = (text: string): number => text.split(" ").length;

/** Whether a text has the word, in any inflection. */
export function mentions(text: string, word: string): boolean {
  const spelt = (words: string): string => ` ${wordsOf(words).join(" ")} `;
  const forms = new Set(baseForms(word).filter((form) => form === word || !word.endsWith("ly")));
  return (
    spelt(text).includes(spelt(word)) ||
    wordsOf(text).some(
      (other) => !other.endsWith("ly") && baseForms(other).some((form) => forms.has(form) && zipf(form) > 0),
    )
  );
}

/** The clause itself if it is short, else its longest beginning that is short and whole. */
function shorten(clause: string): string | undefined {
  const cuts = (pattern: RegExp, least: number): string[] =>
    Array.from(clause.matchAll(pattern), ({ index }) => clause.slice(0, index)).filter((cut) => lengthOf(cut) >= least);
  const isWhole = (cut: string): boolean =>
    !VAGUE.test(cut) && /^(?:NOUN|PROPN|ADJ|VERB)$/.test(tokenize(cut).at(-1)?.pos ?? "");
  if (lengthOf(clause) <= LONGEST && !/\b(?:e\.g|i\.e|etc)\./.test(clause)) return clause;
  return [...cuts(DETAIL, 3), ...cuts(CLAUSE, 5)]
    .filter((cut) => lengthOf(cut) <= LONGEST && isWhole(cut))
    .sort((a, b) => b.length - a.length)[0];
}

function clausesOf(gloss: string): (string | undefined)[] {
  return gloss
    .replace(/\((something|someone|somebody|oneself)\)/g, "$1")
    .replace(/ ?\((?:[^()]|\([^()]*\))*\)/g, "")
    .replace(/^any of (?:various|several|numerous|many) /, "one of the ")
    .replace(/of or (?:relating|pertaining) to(?: or (?:characteristic of|involving|being))?/, "to do with")
    .split(/[;:]| --? ?/)
    .map((clause) => shorten(clause.replace(/\s+/g, " ").replace(/^[ ,]+|[ ,]+$/g, "")))
    .map((clause) =>
      clause && /^[a-zA-Z][\w ,'-]*$/.test(clause) && !/\b(?:of|the|an?|or|and|as)$/.test(clause) ? clause : undefined,
    );
}

/** Easier words whose own usual sense is this one. */
const synonymsOf = ({ words, lemma, wordClass, offset }: Meaning): string[] =>
  words.filter(
    (word) =>
      /^[a-z]+$/.test(word) &&
      zipf(word) > Math.max(KNOWN - 0.4, zipf(lemma)) &&
      sensesOf(word).some((sense) => sense.wordClass === wordClass && sense.offset === offset && sense.rank === 1),
  );

export const isOffensive = ({ gloss, links }: Meaning): boolean =>
  UNFIT.test(gloss) || links.some(({ symbol, offset }) => symbol === ";u" && OFFENSIVE_USAGE.has(offset));

/** A WordNet meaning in a few words. Undefined if it has no short, whole wording without the word itself. */
export function wordingOf(meaning: Meaning): string | undefined {
  const { lemma, wordClass } = meaning;
  const [first, ...rest] = clausesOf(meaning.gloss);
  // The later clauses of a noun's gloss are remarks, such as "found in Asia".
  const others = wordClass === "n" ? rest.filter((clause) => /^an? /.test(clause ?? "")) : rest;
  const wordings = [first, ...synonymsOf(meaning), ...others].filter(
    (text): text is string =>
      text !== undefined && !mentions(text, lemma) && !/^(?:used|often|usually|especially) /.test(text),
  );
  const root = lemma.slice(0, Math.max(4, lemma.length - 5));
  const isCircular = (text: string): boolean =>
    wordsOf(text).some((word) => word.startsWith(root) && zipf(word) < KNOWN);
  const wording = wordings.find((text) => !isCircular(text)) ?? wordings[0];
  return wording && wordClass === "v" && !wording.startsWith("to ") ? `to ${wording}` : wording;
}
