/** Rules against the kinds of change that most often go wrong, however sure the model is of them. */
import { fold } from "../text/word.ts";
import { hasSpecial, isMark, isStop } from "./atom.ts";
import { type Brief, isSmall } from "./brief.ts";
import type { Change } from "./change.ts";

interface Case {
  change: Change;
  brief: Brief;
  /** The change's atoms that the draft has nowhere else, and the words that the whole draft has gained. */
  lost: string[];
  gained: string[];
}

/** A change, with the atoms that it removes and those on either side. */
interface Seen extends Case {
  gone: string[];
  before: string[];
  after: string[];
}

/** Words that limit a claim, or say whose it is. Without one, the rest of the sentence says more than the source did. */
const LIMITS = new RegExp(
  `^(?:${[
    "not|no|never|nor|neither|none|nobody|nothing|without|cannot|.+n't|non-.+|hardly|scarcely|barely|rarely|seldom",
    "may|might|could|would|should|must|can|possibl.|probabl.|perhaps|maybe|(?:un)?likely|potential(?:ly)?|apparent(?:ly)?",
    "seem(?:s|ed|ingly)?|appear(?:s|ed)?|tend(?:s|ed)?|suggest(?:s|ed)?|alleged(?:ly)?|supposed(?:ly)?|reportedly|suspected",
    "some|most|many|few|several|only|almost|nearly|half|partly|sometimes|often|usually|mostly|largely|mainly|certain|enough",
    "least|less|more|than|too|former|fake|false|if|unless|until|except|whether|instead|rather|before|after",
    "sa(?:ys?|id)|claim(?:s|ed)?|believe[sd]?|thinks?|thought|according|argue[sd]?|estimate[sd]?|expect(?:s|ed)?|hope[sd]?|tr(?:y|ies|ied|ying)",
  ].join("|")})$`,
);
/** Limits that can take one another's place. */
const STAND_INS = [
  /^(?:not|no|never|nor|neither|without|cannot|.+n['’]t)$/,
  /^(?:may|might|could|perhaps|maybe|possibl.)$/,
  /^sa(?:ys?|id)$|^according$/,
];

/** What the source must have for each of these to be written. */
const PERSONS: Record<string, RegExp> = {
  he: /^(?:he|him|his|mr\.?)(?:'|$)/,
  she: /^(?:she|her|mr?s\.?)(?:'|$)/,
  we: /^(?:we|us|our)(?:'|$)/,
  I: /^(?:i|me|my)(?:'|$)/,
  you: /^your?(?:'|$)/,
};
export const OPENS_CLAUSE = /^(?:(?:al)?though|because)$/;
/** A word on the left may be brought in only where the change removes or touches one on the right. */
const LINKS: [RegExp, RegExp][] = [
  [/^because$/, /^(?:because|since|as|due|owing|thanks|given)$/],
  [
    /^so$/,
    /^(?:so|therefore|thus|hence|consequently|accordingly|result(?:ing)?|because|since|as|leading|causing|making)$/,
  ],
  [/^but$/, /^(?:but|(?:al)?though|however|yet|whereas|while|whilst|despite|nevertheless|nonetheless)$/],
  [/^if$/, /^(?:if|provided|providing|should|whether)$/],
];

const isBracket = (atom: string): boolean => /^[([]/.test(atom);
const isNoun = (tag?: string): boolean => tag === "NOUN" || tag === "PROPN";
const carriesFact = (atom: string): boolean =>
  LIMITS.test(fold(atom)) || hasSpecial(atom) || (!isBracket(atom) && /[\d"“\uFFFC]|^\p{Lu}(?!['’]|$)/u.test(atom));

const FOR_SWAPS: Record<string, (seen: Seen) => boolean> = {
  "breaks a compound, as in “chat room”": ({ change: { start, end, kind }, brief: { tags } }) =>
    end - start === 1 && isNoun(tags[start]) && (isNoun(tags[end]) || (kind !== "swap" && isNoun(tags[start - 1]))),
  "guesses at a preposition": ({ change: { start, end, kind }, brief: { tags } }) =>
    kind !== "swap" && end - start === 1 && tags[start] === "ADP",
  "leaves “lets us to”": ({ change, after }) =>
    /^(?:let|mak|made)/.test(change.words.at(-1) ?? "") && after.slice(0, 5).includes("to"),
};

const FOR_THE_REST: Record<string, (seen: Seen) => boolean> = {
  "loses a name, number, sign or limit": ({ lost, gained }) =>
    lost.some(
      (word) =>
        carriesFact(word) &&
        !STAND_INS.some((group) => group.test(word) && gained.some((other) => group.test(fold(other)))),
    ),
  "makes up a cause, a contrast or a condition": ({ change, gone, before, after }) => {
    const near = [...before.slice(-1), ...[...gone, ...after].slice(0, 3)];
    // "Although X, Y" may become "X. But Y", and "Since X, Y" may become "X. So Y".
    const around = change.words.includes("because")
      ? near
      : [...near, ...gone, ...after.slice(0, 4), ...before.slice(0, 1)];
    return LINKS.some(
      ([link, grounds]) =>
        change.words.some((word) => link.test(word)) && !around.some((word) => grounds.test(fold(word))),
    );
  },
  "loses the link between two clauses": ({ change, lost, gained }) =>
    change.start === 0 && OPENS_CLAUSE.test(lost[0] ?? "") && !gained.some((word) => /^(?:but|so)$/.test(word)),
  "brings in a person": ({ change, brief }) =>
    change.words.some(
      (word) => Object.hasOwn(PERSONS, word) && !brief.atoms.some(({ text }) => PERSONS[word].test(fold(text))),
    ),
  "loses a number's unit": ({ lost, gone, before }) =>
    /\d$/.test(before.at(-1) ?? "") && lost.includes(gone[0]) && !isSmall(gone[0]) && !isBracket(gone[0]),
  "parts a verb from its particle": ({ change, brief: { tags }, gone }) =>
    !change.words.length && tags[change.start - 1] === "VERB" && /^(?:up|out|down|off|in|on)$/.test(gone[0]),
  "cuts what is not an aside, an opening, an ending or one describing word": ({
    change,
    brief,
    lost,
    gone,
    before,
    after,
  }) => {
    if (change.kind !== "cut" || lost.every(isSmall)) return false;
    const opens = !before.length || isMark(gone[0]) || isMark(before.at(-1) ?? "");
    const closes = isMark(gone.at(-1) ?? "") || isMark(after[0] ?? ".");
    const ending = isStop(after[0] ?? ".") && /^(?:ADP|ADV|SCONJ|CCONJ)$/.test(brief.tags[change.start]);
    const describes = gone.length === 1 && /^AD[JV]$/.test(brief.tags[change.start]);
    return !gone.every(isBracket) && !(opens && closes) && !ending && !describes;
  },
};

const repeatsNeighbour = ({ change: { words }, before, after, gone }: Seen): boolean =>
  words.some(
    (word) => !isSmall(word) && !gone.includes(word) && [...before.slice(-2), ...after.slice(0, 2)].includes(word),
  ) ||
  (words.length > 0 && (words[0] === before.at(-1) || words.at(-1) === after[0]));

export function isVetoed(given: Case): boolean {
  const [source, { start, end, kind }] = [given.brief.atoms.map(({ text }) => text), given.change];
  const seen = { ...given, gone: source.slice(start, end), before: source.slice(0, start), after: source.slice(end) };
  return [repeatsNeighbour, ...Object.values(kind.endsWith("swap") ? FOR_SWAPS : FOR_THE_REST)].some((rule) =>
    rule(seen),
  );
}
