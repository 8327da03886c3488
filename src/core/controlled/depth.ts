import { dot } from "../numbers.ts";
import { isCounted, type Token } from "../text/token.ts";

/** What makes a dependency tree deep, and what makes it wide instead. */
export function depthFeatures(tokens: Token[]): number[] {
  const count = (test: (token: Token) => boolean): number => tokens.filter(test).length;
  return [
    1,
    Math.sqrt(count(isCounted)),
    count(({ pos }) => pos === "ADP"),
    count(({ pos }) => pos === "VERB"),
    count(({ pos }) => pos === "CCONJ"),
    count(({ folded }) => /^(?:which|who|that|where|whose)$/.test(folded)),
    count(({ text }) => /^[,;:]$/.test(text)),
  ];
}

/** Fitted to spaCy's depths by `training/rewriter/depth.py`. */
const WEIGHTS = [-0.1, 1.51, 0.24, -0.05, -0.18, 0.47, -0.24];

/** An estimate of the depth of a sentence's dependency tree. No well-kept parser runs in JavaScript. */
export const depthOf = (tokens: Token[]): number => Math.max(1, dot(depthFeatures(tokens), WEIGHTS));
