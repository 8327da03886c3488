/** Faults made by rule from a faithful rewrite. Each returns nothing where its rule does not fit. */
import { applyEdits, type Edit } from "../../src/core/text/diff.ts";
import { splitSentences } from "../../src/core/text/sentence.ts";
import { type Span, sliceOf } from "../../src/core/text/span.ts";
import { tokenize } from "../../src/core/text/token.ts";

export interface Fault extends Span {
  kind: "added" | "contradiction" | "unsure";
}

export interface Corrupted {
  output: string;
  faults: Fault[];
}

type Pick = <T>(items: T[]) => T | undefined;

/** Applies edits in order, and marks each as a fault. */
export function withFaults(text: string, edits: Edit[], kind: Fault["kind"]): Corrupted {
  let shift = 0;
  const faults = edits.map((edit) => {
    const start = edit.start + shift;
    shift += edit.text.length - (edit.end - edit.start);
    return { start, end: start + edit.text.length, kind };
  });
  return { output: applyEdits(text, edits), faults };
}

/** Two nouns of one sentence change places. Nouns in a list are left, since their order does not matter. */
function swapNouns(text: string, pick: Pick): Corrupted | undefined {
  const sentence = pick(splitSentences(text));
  if (!sentence) return undefined;
  const tokens = tokenize(sliceOf(text, sentence));
  const isNoun = (i: number): boolean => /^(?:NOUN|PROPN)$/.test(tokens[i]?.pos);
  const nouns = tokens.filter(
    (token, i) => i > 0 && isNoun(i) && !isNoun(i - 1) && !isNoun(i + 1) && !token.text.includes("'"),
  );
  const pairs = nouns.flatMap((a) =>
    nouns.flatMap((b) => {
      const between = text.slice(sentence.start + a.end, sentence.start + b.start);
      const alike = a.name === b.name && a.folded.endsWith("s") === b.folded.endsWith("s") && a.lemma !== b.lemma;
      return a.start < b.start &&
        alike &&
        between.length < 45 &&
        !/,|\b(?:and|or|is|are|was|were|called|means)\b/.test(between)
        ? [[a, b]]
        : [];
    }),
  );
  const [a, b] = pick(pairs) ?? [];
  if (!a) return undefined;
  const put = (place: Span, word: string): Edit => ({
    start: sentence.start + place.start,
    end: sentence.start + place.end,
    text: word,
  });
  return withFaults(text, [put(a, b.text), put(b, a.text)], "contradiction");
}

const SWAPS: [RegExp, string][] = [
  [/,? because(?! of)\b/, ", so"],
  [/, so\b(?! that)/, " because"],
  [/\bbefore\b/, "after"],
  [/\bafter\b/, "before"],
  [/\b(?:may|might)\b/, "will"],
  [/\b(?:some|many)\b(?= \p{Ll}+s\b)/u, "all"],
  [/\b(?:often|sometimes|usually)\b/, "always"],
  [/(?<=\b(?:is|are|was|were|can|could|will|would|has|have|had)) not\b/, ""],
  [/(?<=\b(?:is|are|was|were|will|would)) (?!not)/, " not "],
  [/\bmore\b(?! than)/, "less"],
];

function swapWord(text: string, pick: Pick): Corrupted | undefined {
  const fitting = SWAPS.filter(([pattern]) => pattern.test(text));
  // Cause and effect come first in the table, and are rare, so they are taken whenever they fit.
  const [pattern, replacement] = fitting.find((swap) => SWAPS.indexOf(swap) < 2) ?? pick(fitting) ?? [];
  const match = pattern?.exec(text);
  if (!match || replacement === undefined) return undefined;
  return withFaults(
    text,
    [{ start: match.index, end: match.index + match[0].length, text: replacement }],
    "contradiction",
  );
}

export const CORRUPTIONS = [swapNouns, swapWord];

/** The rewrite without one of its sentences, or without its last clause. */
export function shorten(text: string, pick: Pick): string | undefined {
  const sentences = splitSentences(text).map((span) => sliceOf(text, span));
  if (sentences.length === 1)
    return /^(.{25,}?),? (?:and|but|because|so|which) (?:\S+ ){5,}\S+$/.exec(text)?.[1].concat(".");
  const gone = pick(
    sentences.filter(
      (sentence, i) =>
        sentence.length > text.length * 0.3 &&
        (i === sentences.length - 1 || !/^(?:It|They|He|She|This|These)\b/.test(sentences[i + 1])),
    ),
  );
  return gone && sentences.filter((sentence) => sentence !== gone).join(" ");
}
