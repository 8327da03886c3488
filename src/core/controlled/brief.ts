import { passageOf } from "../meaning/passage.ts";
import { verbForms } from "../text/inflection.ts";
import { contains, overlaps, type Span, sliceOf } from "../text/span.ts";
import { findSubstitutes } from "../text/substitute.ts";
import { findTerm } from "../text/term.ts";
import { baseForms } from "../text/word.ts";
import { type Atom, atomsOf, hasSpecial, isMark } from "./atom.ts";

/** Substitutes that the model is shown beside a stretch of the sentence. */
export interface Hint extends Span {
  choices: string[];
  /** Whether they fit every sense. */
  sure: boolean;
}

/** All that the built-in rewriter is told about a sentence, and all that it may write. */
export interface Brief {
  atoms: Atom[];
  /** For each atom, the tag of its last word. */
  tags: string[];
  hints: Hint[];
  /** Other forms of the sentence's words, so that a participle can become a clause, say. */
  forms: string[];
  topic: string;
}

/** These hold a sentence together and claim little. Negations, modals and quantities come only from the source. */
export const FUNCTION_WORDS = (
  ". , : ? a an the this that these those it its they them their he him his she her we us our you your I my one ones " +
  "who which what where when how why there here is are was were be been being has have had do does did and but or so " +
  "because if as than while then also too still even just now of in on at to for from by with about into up out like " +
  "such other others people things way time called example means happens happened together says said get gets got use uses used includes include including"
).split(" ");

export const isSmall = (word: string): boolean => isMark(word) || FUNCTION_WORDS.includes(word);

/** A sentence that has a word on the left may also be written with those on the right. */
const RELATED: [RegExp, string[]][] = [
  [/^(?:not|no|never|nor|neither|none|without|cannot|.+n't)$/, ["not", "no"]],
  [/^(?:can|can't|cannot|able|unable)$/, ["can", "cannot"]],
  [/^(?:might|maybe|perhaps|possibly|possible)$/, ["may"]],
  [/^won't$|'ll$/, ["will"]],
  [/^wouldn't$|'d$/, ["would"]],
  [/^couldn't$/, ["could"]],
  [/^shouldn't$/, ["should"]],
];

const MOST_CHOICES = 3;

export interface BriefOptions {
  /** What the text is about. Default: none. */
  topic?: string;
  /** Words and terms for which no substitute is offered. Default: none. */
  keep?: string[];
}

/** No substitute is offered inside a quotation or a bracket. */
export function briefFor(sentence: string, { topic = "", keep = [] }: BriefOptions = {}): Brief {
  const atoms = atomsOf(sentence);
  const { tokens } = passageOf(sentence);
  const kept = keep.flatMap((term) => findTerm(sentence, term));
  const hints = findSubstitutes(tokens)
    .filter((span) => atoms.some(({ start }) => start === span.start) && atoms.some(({ end }) => end === span.end))
    .filter((span) => !hasSpecial(sliceOf(sentence, span)) && !kept.some((term) => overlaps(term, span)))
    .map(({ start, end, safe, possible }) => ({
      start,
      end,
      choices: (safe.length ? safe : possible).slice(0, MOST_CHOICES),
      sure: safe.length > 0,
    }));
  const verbs = tokens.filter((token) => token.pos === "VERB" || /^(?:having|\p{Ll}{3,}ing)$/u.test(token.folded));
  const swapped = hints
    .filter((hint) => verbs.some((verb) => contains(hint, verb) && /(?:ing|ed)$/.test(verb.folded)))
    .flatMap((hint) => hint.choices.map((choice) => choice.split(" ")[0]));
  const bases = [
    ...verbs.map((verb) => verb.lemma),
    ...swapped.flatMap((word) => baseForms(word).filter((base) => verbForms(base).includes(word))),
  ];
  const related = RELATED.flatMap(([pattern, words]) =>
    tokens.some(({ folded }) => pattern.test(folded)) ? words : [],
  );
  const tags = atoms.map((atom) => tokens.findLast((token) => contains(atom, token))?.pos ?? "X");
  return { atoms, tags, hints, forms: [...new Set([...bases.flatMap(verbForms), ...related])], topic };
}

export const allowedWords = ({ atoms, hints, forms }: Brief): string[] => [
  ...new Set([
    ...atoms.map((atom) => atom.text),
    ...FUNCTION_WORDS,
    ...hints.flatMap((hint) => hint.choices.flatMap((choice) => choice.split(" "))),
    ...forms,
  ]),
];
