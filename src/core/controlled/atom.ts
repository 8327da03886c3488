import { BRACKETS } from "../text/bracket.ts";
import { isCommonWord } from "../text/lexicon.ts";
import { findQuotations } from "../text/quotation.ts";
import { splitSentences } from "../text/sentence.ts";
import { overlaps, type Span, sliceOf, spansOf } from "../text/span.ts";
import { fold } from "../text/word.ts";

/** What the built-in rewriter can keep, move or drop, but never alter: a word, a mark, a quotation or a bracket. */
export interface Atom extends Span {
  /** As written, except that a common word which opens a sentence has a small letter. */
  text: string;
}

const DASH = /(?<!\d)[—–]|[—–](?!\d)|(?<=\s)--?(?=\s)|\uFFFC/g;
export const isMark = (text: string): boolean => /^(?:[,;:.?!—–]|--?)$/.test(text);
/** Signs and letters beyond plain English, as in "≥", "µg" or "Müller". */
export const hasSpecial = (text: string): boolean => /(?![ -~])[\p{L}\p{S}]|^[<>=%+]$/u.test(text);
export const isStop = (text: string): boolean => /^[.?!]$|[.?!]["'”’]$/.test(text);

/** The spans that stay whole, in order. One that a word touches, as in "child(ren)", takes the word in. */
function wholes(text: string): Span[] {
  const found = [...findQuotations(text), ...spansOf(text, BRACKETS), ...spansOf(text, DASH)];
  const spans: Span[] = [];
  for (const span of found.sort((a, b) => a.start - b.start)) {
    const lone = span.end - span.start <= 2;
    const start = lone
      ? span.start
      : span.start - (/[\p{L}\p{N}-]*$/u.exec(text.slice(0, span.start))?.[0].length ?? 0);
    const end = lone ? span.end : span.end + (/^[\p{L}\p{N}-]*/u.exec(text.slice(span.end))?.[0].length ?? 0);
    const last = spans.at(-1);
    if (last && overlaps(last, { start, end })) last.end = Math.max(last.end, end);
    else spans.push({ start, end });
  }
  return spans;
}

/** `text` is one sentence, or a few. Only white space lies between the atoms. */
export function atomsOf(text: string): Atom[] {
  const sentences = splitSentences(text);
  const spans: Span[] = [];
  let at = 0;
  for (const whole of [...wholes(text), { start: text.length, end: text.length }]) {
    for (const { 0: chunk, index } of text.slice(at, whole.start).matchAll(/\S+/g)) {
      const [start, end] = [at + index, at + index + chunk.length];
      const closes = sentences.some((sentence) => sentence.end === end) && !/\.\p{L}\.$|\.\.$/u.test(chunk);
      const cut = end - Number(/[,;:?!]$/.test(chunk) || (chunk.endsWith(".") && (closes || chunk === ".")));
      spans.push({ start, end: cut }, { start: cut, end });
    }
    spans.push(whole);
    at = whole.end;
  }
  const kept = spans.filter(({ start, end }) => end > start);
  return kept.map((span, i) => {
    const word = sliceOf(text, span);
    const opens = sentences.some(({ start }) => start === span.start) && /^\p{Lu}[\p{Ll}'’-]*$/u.test(word);
    const partOfName = /^\p{Lu}\p{Ll}/u.test(text.slice(kept[i + 1]?.start ?? text.length)) && !SMALL.test(word);
    const common = opens && !partOfName && !/^I(?:['’]|$)/.test(word) && (isCommonWord(fold(word)) || SMALL.test(word));
    return { ...span, text: common ? word.toLowerCase() : word };
  });
}

/** Words that often open a sentence before a name, or that the word list has mostly with a capital. */
const SMALL =
  /^(?:An?|The|In|On|At|By|For|From|With|To|Of|As|If|When|While|Whereas|After|Before|But|And|Or|So|Yet|Now|Then|Although|Though|Since|Because|Despite|Unlike|Like|This|These|That|Those|Many|Some|Most|Both|All|No|Even|During|Under|Until|How|What|Why|Where|Who|Well|Yes|Maybe|Perhaps|However|Meanwhile|Nevertheless|Moreover|Furthermore|Therefore|Thus|Consequently|Unfortunately|Fortunately|Besides|According|Today|Here|There|Let|(?:It|He|She|We|They|You|That|There)(?:['’]\p{Ll}+)?|\p{Lu}\p{Ll}{3,}ly)$/u;

/** Words as text. Two that were neighbours in `source` keep what stood between them there. */
export function joinAtoms(words: string[], source: string): string {
  const atoms = atomsOf(source);
  const gaps = new Map(
    atoms.slice(1).map((atom, i) => [`${atoms[i].text} ${atom.text}`, source.slice(atoms[i].end, atom.start)]),
  );
  const closedDashes = /\S[—–]\S/.test(source);
  const startsSmall = /^\p{Ll}/u.test(source);
  return words
    .map((word, i) => {
      const last = words[i - 1];
      const known = gaps.get(`${last} ${word}`);
      if (word === "." && known === undefined && (last?.endsWith(".") || isStop(last ?? ""))) return "";
      const tight = /^[,;:.?!]$/.test(word) || (closedDashes && [last, word].some((part) => /^[—–]$/.test(part)));
      const runsOn = known !== undefined && source.includes(last + known + word);
      const opens = last === undefined ? !startsSmall : isStop(last) && !runsOn;
      const shown = opens && /^\p{Ll}[^\p{Lu}]*$/u.test(word) ? word[0].toUpperCase() + word.slice(1) : word;
      return (last === undefined ? "" : (known ?? (tight ? "" : " "))) + shown;
    })
    .join("");
}
