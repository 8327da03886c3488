import type { Flag } from "../meaning/flag.ts";
import { applyEdits, type Edit } from "../text/diff.ts";
import { findQuotations } from "../text/quotation.ts";
import { splitSentences } from "../text/sentence.ts";
import { contains, sliceOf } from "../text/span.ts";
import { findTerm } from "../text/term.ts";
import { explainPrompt } from "./prompts.ts";
import { ask, type Task } from "./task.ts";

/** Lower-case words only, so that it can hold no name or number. */
const PLAIN_EXPLANATION = /^\p{Ll}[\p{Ll}' ,-]{3,80}$/u;

/**
 * Adds a short explanation after the first use of each of `terms`, and takes those out of the set. The source cannot confirm an
 * explanation, so each comes with a flag.
 */
export async function explainTerms(
  task: Task,
  text: string,
  terms: Set<string>,
): Promise<{ text: string; flags: Flag[] }> {
  const quotations = findQuotations(text);
  const uses = [...terms]
    .flatMap((term) =>
      findTerm(text, term)
        .filter(
          (span) =>
            !quotations.some((quotation) => contains(quotation, span)) && !/^(?: \(|['’-])/.test(text.slice(span.end)),
        )
        .slice(0, 1)
        .map((span) => ({ term, span })),
    )
    .sort((a, b) => a.span.end - b.span.end);
  const sentences = splitSentences(text);
  const replies = await ask(
    task,
    uses.map(({ term, span }) => {
      const sentence = sliceOf(text, sentences.find((whole) => contains(whole, span)) ?? span);
      return { ...explainPrompt(sentence, term), temperature: 0, count: 1 };
    }),
  );
  const edits: Edit[] = [];
  const flags: Flag[] = [];
  uses.forEach(({ term, span }, i) => {
    const [reply] = replies[i];
    const explanation = reply.text
      .trim()
      .replace(/\.$/, "")
      .replace(/^./, (first) => first.toLowerCase());
    if (!reply.finished || !PLAIN_EXPLANATION.test(explanation) || findTerm(explanation, term).length) return;
    terms.delete(term);
    edits.push({ start: span.end, end: span.end, text: ` (${explanation})` });
    flags.push({
      kind: "added",
      message: `The model explained “${term}” as “${explanation}”. Check that this is right.`,
    });
  });
  return { text: applyEdits(text, edits), flags };
}
