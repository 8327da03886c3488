import { verbForms } from "../../core/text/inflection.ts";
import { overlaps, type Span } from "../../core/text/span.ts";
import { findTerm } from "../../core/text/term.ts";
import { type Token, tokenize } from "../../core/text/token.ts";
import { baseForms, fold } from "../../core/text/word.ts";
import type { WordClass } from "./wordnet.ts";

export interface Entry {
  definition: string;
  /** False if another sense may be meant. */
  sure: boolean;
}

/** A word or phrase as one sentence uses it. */
export interface Use extends Span {
  folded: string;
  /** The tagger's guess. */
  lemma: string;
  /** The likeliest class. Undefined for a phrase, or if the sentence lacks the word. */
  wordClass?: WordClass;
  /** Whether it has a capital that its place in the sentence does not explain. */
  name: boolean;
  /** The whole sentence, and its parts on each side of the word. */
  tokens: Token[];
  before: Token[];
  after: Token[];
}

const CLASSES: Record<string, WordClass | undefined> = { NOUN: "n", PROPN: "n", VERB: "v", ADJ: "a", ADV: "r" };
const INFLECTED = { n: /s'?$/, v: /(?:s|ed|ing)$/, a: /(?:er|est)$/, r: /(?:er|est)$/ };
const BEFORE_NOUN = /^(?:an?|the|my|your|his|its|our|their|of|every)$/;
const BEFORE_VERB = /^(?:i|we|they|he|she|would|could|should|shall|must|cannot)$/;
/** Characters on each side. This bounds the work for a sentence that never ends. */
const REACH = 400;

/** The tagger often errs on rare words, and the word before is better evidence. */
function classOf({ pos, folded }: Token, previous = ""): WordClass | undefined {
  if (pos === "VERB" && BEFORE_NOUN.test(previous) && !/(?:ed|en|ing)$/.test(folded)) return "n";
  return pos !== "ADV" && BEFORE_VERB.test(previous) ? "v" : CLASSES[pos];
}

/** The first use of `word` in the sentence, or the word alone if the sentence lacks it. */
export function findUse(word: string, whole: string): Use | undefined {
  const [first] = findTerm(whole, word);
  const sentence = first ? whole.slice(Math.max(0, first.start - REACH), first.end + REACH) : word;
  const [span] = findTerm(sentence, word);
  const tokens = span ? tokenize(sentence) : [];
  const own = tokens.filter((token) => overlaps(token, span));
  if (!own.some((token) => token.kind === "word")) return undefined;
  const before = tokens.filter((token) => token.end <= span.start);
  const single = own.length === 1 && own[0].start === span.start;
  const folded = fold(sentence.slice(span.start, span.end)).replace(/\s+/g, " ");
  const opens = !before.length || /^["'“‘(:.!?—–•*]$/.test(before[before.length - 1].text);
  const inName = own[0].name && (!opens || tokens[before.length + own.length]?.name);
  return {
    ...span,
    folded,
    lemma: single && own[0].end === span.end ? own[0].lemma : folded,
    wordClass: first && single ? classOf(own[0], before.at(-1)?.folded) : undefined,
    name: Boolean(inName),
    tokens,
    before,
    after: tokens.slice(before.length + own.length),
  };
}

/** What the word may be an inflection of in one class, likeliest first. Some guesses are not words. */
export function stemsOf({ folded, lemma }: Use, wordClass: WordClass): string[] {
  // The longest goes first, since "spared" is from "spare" and not from "spar".
  const regular = INFLECTED[wordClass].test(folded) ? baseForms(folded).sort((a, b) => b.length - a.length) : [];
  const irregular = { n: [folded.replace(/men$/, "man")], v: verbForms(folded).slice(0, 1), a: [], r: [] }[wordClass];
  const tagged = regular.includes(lemma) || (wordClass === "v" && !regular.length) ? [lemma] : [];
  return [...new Set([...tagged, ...irregular, ...regular])].filter((stem) => stem !== folded);
}
