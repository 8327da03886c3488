import { passageOf } from "../meaning/passage.ts";
import type { Scorer } from "../ports.ts";
import { articleFor } from "../text/article.ts";
import { applyEdits, type Edit } from "../text/diff.ts";
import { findQuotations } from "../text/quotation.ts";
import { overlaps, type Span, sliceOf } from "../text/span.ts";
import { findSubstitutes } from "../text/substitute.ts";

/** An edit that puts a plainer word in a sentence. It may also mend the article before the word. */
export interface Choice extends Edit {
  label: string;
}

const MOST_RISK = 0.3;
const MOST_CHOICES = 4;

/** Plainer words for a stretch of a sentence, from the table, that the meaning check finds true there. None inside a quotation. */
export async function choicesFor(scorer: Pick<Scorer, "compare">, sentence: string, span: Span): Promise<Choice[]> {
  const found = findSubstitutes(passageOf(sentence).tokens).find((entry) => overlaps(entry, span));
  if (!found || findQuotations(sentence).some((quotation) => overlaps(quotation, found))) return [];
  const article = /\ban? $/i.exec(sentence.slice(0, found.start));
  const start = article?.index ?? found.start;
  const choices: Choice[] = [];
  for (const label of [...found.safe, ...found.possible]) {
    const words = article ? `${articleFor(label)} ${label}` : label;
    const capital = /^\p{Lu}/u.test(sliceOf(sentence, { start, end: found.end }));
    const choice = { start, end: found.end, text: capital ? words[0].toUpperCase() + words.slice(1) : words, label };
    if ((await scorer.compare(sentence, applyEdits(sentence, [choice]))).risk <= MOST_RISK) choices.push(choice);
  }
  return choices.slice(0, MOST_CHOICES);
}
