import { align } from "../meaning/align.ts";
import { carriesFact, passageOf, stemOf } from "../meaning/passage.ts";
import { best } from "../numbers.ts";
import type { Change } from "../simplify/rewrite.ts";
import { contains, overlaps, type Span, sliceOf } from "../text/span.ts";
import { findSubstitutes } from "../text/substitute.ts";
import { findTerm } from "../text/term.ts";
import type { Question, Tie } from "./question.ts";

/** The share of an answer's words, beside its names and numbers, that a sentence must still have. */
const ENOUGH = 0.6;

/** Where the sentence is in its block, even if the user has since edited it a little. */
function find(sentence: string, text: string): Span | undefined {
  const start = text.indexOf(sentence);
  if (start >= 0) return { start, end: start + sentence.length };
  const stems = new Set(passageOf(sentence).sentences.flatMap((part) => [...part.stems]));
  const shared = (other: { stems: Set<string> }): number => other.stems.intersection(stems).size / stems.size;
  const near = passageOf(text).sentences.filter((other) => shared(other) >= 0.5);
  return near.length ? best(near, shared) : undefined;
}

/** Whether `text` still has the words of the answer that the question's own sentence had, or their substitutes. */
function answers({ sentence, answer }: Question, text: string): boolean {
  const stemsOf = (words: string): Set<string> => new Set(passageOf(words).tokens.map(stemOf));
  const [wanted, present, { tokens }] = [stemsOf(answer), stemsOf(text), passageOf(sentence)];
  const swapped = findSubstitutes(tokens).filter(({ safe, possible }) =>
    [...safe, ...possible].some((words) => findTerm(text, words).length),
  );
  const needed = tokens.filter((token) => carriesFact(token) && wanted.has(stemOf(token)));
  const lost = needed.filter((token) => !present.has(stemOf(token)) && !swapped.some((span) => contains(span, token)));
  return (
    !!text &&
    !lost.some((token) => token.name || token.kind === "number") &&
    lost.length <= (1 - ENOUGH) * needed.length
  );
}

/** The sentences that stand for a question's own in a version of its block. */
export function tieOf(question: Question, { source, output }: Pick<Change, "source" | "output">): Omit<Tie, "target"> {
  const span = find(question.sentence, source);
  const matches = align(passageOf(source), passageOf(output)).filter((match) => span && overlaps(match.source, span));
  const sentence = matches.map((match) => sliceOf(output, match.output)).join(" ");
  return { sentence, answers: answers(question, sentence) };
}
