import { passageOf } from "../meaning/passage.ts";
import { BRACKETS } from "../text/bracket.ts";
import { zipf } from "../text/lexicon.ts";
import { findSubstitutes } from "../text/substitute.ts";

const RARE = 3.2;
const SCIENTIFIC =
  /^(?:hyper|hypo|cardio|neuro|gastro|immuno|myo|osteo|hepat|haem|hemo|photo|electro|thermo|bio|geo|micro)|(?:itis|osis|a?emia|oma|ase|cyte|ectomy|otomy|plasty|pathy|scopy|lysis|genic|vascular|rrho?ea|uria|algia|phagia|pno?ea)s?$/;
const HEDGES =
  /\b(?:may|might|could|possibly|probably|perhaps|likely|unlikely|uncertain|unclear|suggest(?:s|ed)?|(?:appear|seem|tend)(?:s|ed)? to|associated with)\b/g;

/** Rare nouns and adjectives that are built as scientific words are, or that have no plain equivalent. */
export function technicalTerms(text: string): string[] {
  const terms = passageOf(text).tokens.filter(
    (token) =>
      /^(?:NOUN|PROPN|ADJ)$/.test(token.pos) &&
      !token.name &&
      /^\p{Ll}{5,}$/u.test(token.folded) &&
      Math.max(zipf(token.folded), zipf(token.lemma)) < RARE &&
      (SCIENTIFIC.test(token.folded) || (token.pos !== "ADJ" && !findSubstitutes([token]).length)),
  );
  return [...new Set(terms.map(({ folded, lemma }) => (folded === `${lemma}s` ? lemma : folded)))];
}

/** The hedges, statistics and citations of a text, which the science preset keeps word for word. */
export const exactParts = (text: string): string[] => [
  ...new Set([...(text.match(HEDGES) ?? []), ...(text.match(BRACKETS) ?? []).filter((part) => /\d/.test(part))]),
];
