import { findQuotations } from "../text/quotation.ts";
import { splitSentences } from "../text/sentence.ts";
import type { Span } from "../text/span.ts";

/** About 110 words: what a small model rewrites without losing its way, and what its context is sized for. */
export const LONGEST_PASSAGE = 650;

/** Sentences, except that those which one quotation runs through stay together. A unit can be rewritten alone. */
export function unitsOf(text: string): Span[] {
  const quotations = findQuotations(text);
  const units: Span[] = [];
  let next = 0;
  for (const sentence of splitSentences(text)) {
    while (quotations[next]?.end <= sentence.start) next++;
    const last = units.at(-1);
    if (last && quotations[next]?.start < last.end) last.end = sentence.end;
    else units.push({ ...sentence });
  }
  return units;
}

/** Whether a unit is a quotation with hardly a word outside it, so that nothing in it may change. */
export function isQuoted(unit: string): boolean {
  const quoted = findQuotations(unit).reduce((total, span) => total + span.end - span.start, 0);
  return quoted > 0 && unit.length - quoted < 25;
}

/** Runs of whole units that are short enough to rewrite at once, of about even length. None crosses a line break. */
export function passagesOf(text: string): Span[] {
  const aim = text.length / Math.ceil(text.length / LONGEST_PASSAGE);
  const passages: Span[] = [];
  for (const unit of unitsOf(text)) {
    const last = passages.at(-1);
    const fits = last && last.end - last.start < aim && unit.end - last.start <= LONGEST_PASSAGE;
    if (fits && !text.slice(last.start, unit.end).includes("\n")) last.end = unit.end;
    else passages.push({ ...unit });
  }
  return passages;
}
