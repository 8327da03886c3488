import { type Block, blocksOf } from "../document/block.ts";
import type { DocNode } from "../document/node.ts";
import { applyEdits } from "../text/diff.ts";
import { overlaps, type Span } from "../text/span.ts";
import { findTerm } from "../text/term.ts";

/** The text with an easy word in place of each keep-term, so that those do not count against its level. */
export function withoutTerms(text: string, keep: string[]): string {
  const places: Span[] = [];
  for (const span of keep.flatMap((term) => findTerm(text, term)))
    if (!places.some((place) => overlaps(place, span))) places.push(span);
  const easy = (span: Span): string =>
    (/^\p{Lu}/u.test(text[span.start]) ? "Thing" : "thing") + (text[span.end - 1] === "s" ? "s" : "");
  const edits = places.sort((a, b) => a.start - b.start).map((span) => ({ ...span, text: easy(span) }));
  return applyEdits(text, edits);
}

/** A rewritten document's blocks, as its level is measured. */
export const blocksWithoutTerms = (doc: DocNode, keep: string[]): Block[] =>
  blocksOf(doc).map((block) => ({ ...block, text: withoutTerms(block.text, keep) }));
