import model from "wink-eng-lite-web-model";
import winkNLP from "wink-nlp";
import { isCommonWord, zipf } from "./lexicon.ts";
import { type Span, spanOfMatch } from "./span.ts";
import { fold } from "./word.ts";

export interface Token extends Span {
  text: string;
  /** See `fold`. */
  folded: string;
  lemma: string;
  /** A Universal Dependencies tag. A contraction has that of its first part, a compound that of its last. */
  pos: string;
  kind: "word" | "number" | "address" | "mark";
  name: boolean;
}

const TOKEN = new RegExp(
  [
    String.raw`(?<address>(?:https?://|www\.|doi:)\S*[^\s.,;:!?)\]"'”’]|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)`,
    String.raw`(?<number>\d{1,3}(?:[ \u00A0\u202F]000)+(?!\d)|\d+(?:[.,:]\d+)*(?:st|nd|rd|th|s)?(?![\p{L}\d])|\d+(?:[.,]\d+)*)`,
    String.raw`(?<word>(?:\p{L}\.){2,}|\p{L}[\p{L}\p{M}\d\u00AD]*(?:['’ʼ-]\p{L}[\p{L}\p{M}\d\u00AD]*)*)`,
    String.raw`\S`,
  ].join("|"),
  "gu",
);
const KINDS = ["address", "number", "word"] as const;
const CLOSED_CLASS = new Set(["PRON", "DET", "ADP", "AUX", "CCONJ", "SCONJ", "PART", "INTJ", "NUM"]);
const CONTENT = new Set(["NOUN", "PROPN", "VERB", "ADJ", "ADV"]);
const COMMON_ENDING = /(?:tions?|isms?|ments?|ness|ity|ities|ly|ing|ed|sis|ous|ical|ists?|ogy)$/;

const nlp = winkNLP(model, ["pos"]);

function tag(sentence: string, tokens: Token[]): void {
  const tagged = nlp.readDoc(sentence).tokens();
  const [tags, lemmas]: string[][] = [tagged.out(nlp.its.pos), tagged.out(nlp.its.lemma as typeof nlp.its.pos)];
  let at = 0;
  let i = 0;
  tagged.out().forEach((piece, k) => {
    const start = sentence.indexOf(piece, at);
    if (start < 0 || !piece.trim()) return;
    at = start + piece.length;
    while (i < tokens.length - 1 && tokens[i].end <= start) i++;
    const token = tokens[i];
    if (start === token.start && !token.text.includes("-")) token.lemma = fold(lemmas[k] ?? piece);
    if (start === token.start || sentence[start - 1] === "-") token.pos = tags[k];
  });
}

const isCapitalised = (token?: Token): boolean =>
  token?.kind === "word" && /^\p{Lu}/u.test(token.text) && !/^i(?:'|$)/.test(token.folded);

function markNames(tokens: Token[]): void {
  const long = tokens.filter((token) => token.kind === "word" && token.text.length > 3);
  const titleCase = long.length > 2 && long.every(isCapitalised);
  tokens.forEach((token, i) => {
    if (!isCapitalised(token)) return;
    const opens = i === 0 || /^["'“‘(:.!?—–•*]$/.test(tokens[i - 1].text);
    const shouted = token.text.length > 1 && token.text === token.text.toUpperCase();
    if (!opens && !titleCase && !shouted) {
      token.name = !CLOSED_CLASS.has(token.pos) || zipf(token.folded) < 5;
    } else if (shouted && !titleCase && token.text.length <= 4) {
      token.name = token.folded === "us" || zipf(token.folded) < 4.5;
    } else if (token.pos === "PROPN" || zipf(token.folded) === 0) {
      // Here a capital proves nothing, so the word must be one that is seldom written without it.
      const forms = [token.folded, token.lemma, token.folded.replace(/(?<=.{4})s$/, "")];
      const common = forms.some(isCommonWord) || COMMON_ENDING.test(token.folded);
      token.name = !common || (!titleCase && token.pos === "PROPN" && isCapitalised(tokens[i + 1]));
    }
  });
}

/** The tagged tokens of one sentence. Contractions and hyphenated compounds are single words. */
export function tokenize(sentence: string): Token[] {
  const tokens = Array.from(sentence.matchAll(TOKEN), (match): Token => {
    const folded = fold(match[0]);
    const kind = KINDS.find((name) => match.groups?.[name]) ?? "mark";
    return { ...spanOfMatch(match), text: match[0], folded, lemma: folded, pos: "X", kind, name: false };
  });
  if (tokens.length) tag(sentence.replace(/[’ʼ]/g, "'").replace(/\s/g, " "), tokens);
  markNames(tokens);
  return tokens;
}

/** Whether the formulas count this token as a word. */
export const isCounted = (token: Token): boolean => token.kind === "word" || token.kind === "number";

export const isContent = (token: Token): boolean => token.kind === "word" && CONTENT.has(token.pos);
