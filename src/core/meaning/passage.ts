import { LRUCache } from "lru-cache";
import { splitSentences } from "../text/sentence.ts";
import { overlaps, type Span, shifted, sliceOf } from "../text/span.ts";
import { isContent, type Token, tokenize } from "../text/token.ts";

export interface Sentence extends Span {
  tokens: Token[];
  /** The stems of its content words and numbers. */
  stems: Set<string>;
}

/** A text taken apart for comparing. All offsets are into `text`. */
export interface Passage {
  text: string;
  sentences: Sentence[];
  tokens: Token[];
}

/** Crude on purpose: "decide", "decided" and "decision" should meet. */
export const stemOf = (token: Token): string =>
  token.kind === "word"
    ? token.lemma
        .replace(/'s?$/, "")
        .replace(/(?<=...)(?:e|e?s|ed|ing|ly)$/, "")
        .slice(0, 6)
    : token.folded;

export const carriesFact = (token: Token): boolean => isContent(token) || token.kind === "number";

// A source is compared with many candidates, and candidates share sentences.
const tokenized = new LRUCache<string, Token[]>({ max: 2000, memoMethod: (sentence) => tokenize(sentence) });

export function passageOf(text: string): Passage {
  const sentences = splitSentences(text).map((span): Sentence => {
    const tokens = tokenized.memo(sliceOf(text, span)).map((token) => shifted(token, span.start));
    return { ...span, tokens, stems: new Set(tokens.filter(carriesFact).map(stemOf)) };
  });
  return { text, sentences, tokens: sentences.flatMap((sentence) => sentence.tokens) };
}

export const sentencesIn = (passage: Passage, span: Span): Sentence[] =>
  passage.sentences.filter((sentence) => span.end > span.start && overlaps(span, sentence));

export const tokensIn = (passage: Passage, span: Span): Token[] =>
  sentencesIn(passage, span).flatMap((sentence) => sentence.tokens);
