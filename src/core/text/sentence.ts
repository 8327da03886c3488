import { type Span, spanOfMatch } from "./span.ts";

/** Longer run-ons are cut at a clause or a space, which bounds the work for any one sentence. */
export const LONGEST_SENTENCE = 1000;

const set = (words: string): Set<string> => new Set(words.split(" "));

/** These lead into what follows, so they never end a sentence. */
const LEADING = set("mr mrs ms mx dr prof rev hon sen gov gen col capt lt sgt messrs mme mt vs cf viz e.g i.e approx");
/** These end a sentence unless a number follows. */
const BEFORE_NUMBER = set(
  "no nos fig figs eq vol vols p pp ch sec art ref c ca est jan feb mar apr jun jul aug sep sept oct nov dec",
);
/** These, initials and dotted letters end a sentence only before a word that usually opens one. */
const EITHER = set("etc al inc ltd co corp jr sr st ave rd ft bros dept ph.d");
const OPENERS = set(
  "a an the this that these those it its he his she her they their we our you your i my there here but and so yet then " +
    "however in on at if when while after before as for with what why how who some many most all each no now today later",
);

const BOUNDARY = /[.!?…]+(?:["'”’»)\]\uFFFC]|\[\d[\d,–-]{0,12}\])*|\n/g;
const LOOK = 40;

function endsAtStop(before: string, stop: string, after: string): boolean {
  const next = /^\s*["'“‘«([—–-]*\s*([\p{L}\p{N}]+)/u.exec(after)?.[1] ?? "";
  const previous = /[\p{L}\p{N}.]*$/u.exec(before)?.[0] ?? "";
  if (!/^\s/.test(after)) {
    // "hard.We" lost its space; "example.com", "3.5" and "Ph.D" did not.
    const inAddress = /[/@]\S*$/.test(before) || /^\S*[/@]/.test(after);
    const glued = /^\p{L}*\p{Ll}{2}$/u.test(previous) && /^(?:\p{Lu}\p{Ll}+|[AI]\s)/u.test(after);
    if (!glued || inAddress) return false;
  }
  if (/^\s*[.,;]/.test(after)) return false;
  const word = previous.toLowerCase();
  const lowerCase = /^\p{Ll}+$/u.test(next);
  if (stop.replaceAll("\uFFFC", "") !== ".") {
    const speaker = /["'”’]$/.test(stop) && /^\s+\p{Lu}\p{L}* (?:said|asked|cried|shouted|replied)[.,]/u.test(after);
    return !lowerCase && !speaker;
  }
  if (LEADING.has(word)) return false;
  if (BEFORE_NUMBER.has(word) && /^\d/.test(next)) return false;
  if (EITHER.has(word) || /^(?:\p{L}{1,2}\.)+\p{L}$|^\p{Lu}$/u.test(previous)) {
    if (previous === "I" || /^(?:etc|[ap]\.m)$/.test(word)) return /^\p{Lu}/u.test(next);
    return !lowerCase && OPENERS.has(next.toLowerCase()) && !/^\s*\p{Lu}\./u.test(after);
  }
  if (/^\s*\d{1,3}$/.test(before)) return false;
  // People who type without capitals still end sentences, but a short word and a stop is likelier an abbreviation.
  return !lowerCase || (previous.length > 3 && !BEFORE_NUMBER.has(word));
}

/** In punctuated verse a sentence runs on over the line; anywhere else a line break ends it. */
function endsAtBreak(before: string, after: string, punctuated: boolean): boolean {
  return !(punctuated && (/[,;:—]\s*$/.test(before) || /^\s*\p{Ll}/u.test(after)));
}

function* bounded(text: string, start: number, end: number): Generator<Span> {
  let from = start;
  while (from < end) {
    let to = end;
    if (end - from > LONGEST_SENTENCE) {
      const head = text.slice(from, from + LONGEST_SENTENCE);
      const cuts = ["; ", ", ", " "].map((mark) => head.lastIndexOf(mark) + 1);
      to = from + (cuts.find((cut) => cut > LONGEST_SENTENCE / 2) ?? head.replace(/[\uD800-\uDBFF]$/, "").length);
    }
    const piece = text.slice(from, to);
    const length = piece.trim().length;
    const first = from + piece.length - piece.trimStart().length;
    if (length) yield { start: first, end: first + length };
    from = to;
  }
}

/** The sentences of one block, in order. Together they hold every character that is not white space. */
export function splitSentences(text: string): Span[] {
  const punctuated = /[.!?]/.test(text);
  const sentences: Span[] = [];
  let from = 0;
  for (const match of text.matchAll(BOUNDARY)) {
    const { start, end } = spanOfMatch(match);
    const before = text.slice(Math.max(from, start - LOOK), start);
    const after = text.slice(end, end + LOOK);
    const ends = match[0] === "\n" ? endsAtBreak(before, after, punctuated) : endsAtStop(before, match[0], after);
    if (!ends) continue;
    sentences.push(...bounded(text, from, end));
    from = end;
  }
  return [...sentences, ...bounded(text, from, text.length)];
}

export const sentencesOf = (text: string): string[] =>
  splitSentences(text).map(({ start, end }) => text.slice(start, end));
