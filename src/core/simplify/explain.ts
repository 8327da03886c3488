import type { Flag } from "../meaning/flag.ts";
import type { Dictionary } from "../ports.ts";
import { applyEdits, type Edit, moved } from "../text/diff.ts";
import { splitSentences } from "../text/sentence.ts";
import { contains, sliceOf } from "../text/span.ts";
import { findTerm } from "../text/term.ts";
import { defineAll } from "./definition.ts";
import { closedIn } from "./pinned.ts";
import type { Task } from "./task.ts";

export const isExplained = (text: string, term: string): boolean =>
  findTerm(text, term).some(({ end }) => /^ \(\p{Ll}/u.test(text.slice(end, end + 3)));

/** Adds a short explanation after the first use of each term. The source cannot confirm one, so each comes with a flag. */
export async function explainTerms(
  task: Task,
  text: string,
  terms: string[],
  dictionary?: Dictionary,
): Promise<{ text: string; flags: Flag[] }> {
  const closed = closedIn(text, task.pinned);
  const sentences = splitSentences(text);
  const uses = terms
    .filter((term) => !isExplained(text, term))
    .flatMap((word) =>
      findTerm(text, word)
        .filter((span) => !closed.some((part) => contains(part, span)) && !/^(?: \(|['’-])/.test(text.slice(span.end)))
        .slice(0, 1)
        .map((span) => ({ word, span, sentence: sliceOf(text, sentences.find((one) => contains(one, span)) ?? span) })),
    )
    .sort((a, b) => a.span.end - b.span.end);
  const definitions = await defineAll(task, uses, dictionary);
  const edits: Edit[] = [];
  const flags: Flag[] = [];
  uses.forEach(({ word, span }, i) => {
    const found = definitions[i];
    if (!found || (found.by === "dictionary" && !found.sure)) return;
    const start = moved(span.end, edits) + " (".length;
    edits.push({ start: span.end, end: span.end, text: ` (${found.definition})` });
    flags.push({
      kind: "added",
      output: { start, end: start + found.definition.length },
      message: `The ${found.by} explained “${word}” as “${found.definition}”. Check that this is right.`,
    });
  });
  return { text: applyEdits(text, edits), flags };
}
