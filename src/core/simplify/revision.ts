/** Changes to a suggestion after it was first written. Each result is measured afresh. */
import type { Block } from "../document/block.ts";
import { type Span, shifted, sliceOf } from "../text/span.ts";
import { withoutNoteMarks } from "./note-mark.ts";
import { measuresOf, partsOf } from "./part.ts";
import { movesAny } from "./pinned.ts";
import type { Measures, Rewrite } from "./rewrite.ts";
import {
  changedParts,
  changeOf,
  type DecidedPart,
  type Decision,
  isCurrent,
  overlaid,
  proposed,
  type Suggestion,
} from "./suggestion.ts";
import type { Task } from "./task.ts";
import { unitsOf } from "./unit.ts";

export type Reviser = Pick<Task, "scorer" | "keep" | "target"> & { documentId: string };

type Unmeasured = Omit<Suggestion, keyof Measures>;

const asItStands = (text: string): DecidedPart[] =>
  unitsOf(text).map((span) => ({ ...span, text: sliceOf(text, span), flags: [], decision: "pending" }));

/** A suggestion that changes nothing yet. */
export const blank = ({ documentId, target }: Reviser, { id, text }: Block): Unmeasured => ({
  documentId,
  target,
  blockId: id,
  source: text,
  parts: [],
  options: [],
  writtenBy: "",
  generatedTokens: 0,
  replies: 0,
  notes: [],
  partial: true,
});

/** What a new suggestion keeps of an earlier one: every change if that is current, and otherwise the decisions on sentences that still stand. */
export function carriedOver(earlier: Suggestion, block: Block): DecidedPart[] {
  if (isCurrent(earlier, block)) return changedParts(earlier);
  const units = unitsOf(block.text);
  let from = 0;
  return changedParts(earlier).flatMap((part) => {
    const source = sliceOf(earlier.source, part);
    const unit = units.find(({ start }) => start >= from && block.text.startsWith(source, start));
    if (!unit || part.decision === "pending" || movesAny(block.locked, source, part.text)) return [];
    from = unit.start + source.length;
    return shifted(part, unit.start - part.start);
  });
}

/** The suggestion with these parts in place of those that they overlap. */
export async function withParts(reviser: Reviser, base: Unmeasured, parts: DecidedPart[]): Promise<Suggestion> {
  const revised = { ...base, parts: overlaid(asItStands(base.source), overlaid(base.parts, parts)) };
  const [before, after] = [base.source, changeOf(revised, proposed).output].map((text) => withoutNoteMarks(text).bare);
  return { ...revised, ...(await measuresOf(reviser, after, await reviser.scorer.similarity(before, after))) };
}

/** The suggestion with other words for whole sentences of its source, checked as any rewrite is. */
export async function withWords(
  reviser: Reviser,
  base: Unmeasured,
  { text, ...span }: Span & { text: string },
  decision: Decision,
): Promise<Suggestion> {
  const source = sliceOf(base.source, span);
  const [context, before, after] = [base.source, source, text].map((words) => withoutNoteMarks(words).bare);
  const { flags } = await reviser.scorer.compare(before, after, { context, keep: reviser.keep });
  const parts = partsOf(source, after, flags).map((part) => ({ ...shifted(part, span.start), decision }));
  return withParts(reviser, base, parts);
}

/** The suggestion with a new rewrite of the sentences that start at `offset`. */
export function withRewrite(reviser: Reviser, base: Unmeasured, rewrite: Rewrite, offset: number): Promise<Suggestion> {
  const fresh = rewrite.options.map((option) => shifted(option, offset));
  const options = [...new Map([...base.options, ...fresh].map((one) => [`${one.start} ${one.text}`, one])).values()];
  return withParts(
    reviser,
    { ...base, options: options.sort((a, b) => b.score - a.score), replies: base.replies + rewrite.replies },
    rewrite.parts.map((part) => ({ ...shifted(part, offset), decision: "pending" })),
  );
}
