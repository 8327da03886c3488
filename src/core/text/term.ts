import { type Span, spansOf } from "./span.ts";

/** Where a word or phrase occurs, in any letter case, singular or plural. */
export function findTerm(text: string, term: string): Span[] {
  const pattern = term
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/[\s-]+/g, "[\\s-]+")
    .replace(/['’]/g, "['’]")
    .replace(/y$/, "(?:y|ies)");
  // A citation such as "[12]" may touch the word before it.
  const edge = /^\s*[([]/.test(term) ? "" : "(?<![\\p{L}\\p{N}])";
  return pattern ? spansOf(text, new RegExp(`${edge}${pattern}(?:e?s)?(?![\\p{L}\\p{N}])`, "giu")) : [];
}
