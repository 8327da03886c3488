import { type Span, spansOf } from "../text/span.ts";
import { findTerm } from "../text/term.ts";

const BRACKETS = / \([^()\d]{3,90}\)/g;

/** Short explanations that a rewrite adds in brackets after one of the source's words. Each span starts at the space. */
export function findGlosses(source: string, output: string): Span[] {
  return spansOf(output, BRACKETS).filter(({ start, end }) => {
    const word = /[\p{L}-]+(?=["'”’]?$)/u.exec(output.slice(Math.max(0, start - 40), start))?.[0];
    const places = word ? findTerm(source, word) : [];
    const hadBrackets = places.some((place) => /^["'”’]? \(/.test(source.slice(place.end, place.end + 3)));
    return places.length > 0 && !hadBrackets && !source.includes(output.slice(start + 2, end - 1));
  });
}
