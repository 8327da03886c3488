import { applyEdits } from "../text/diff.ts";
import { type Span, sliceOf } from "../text/span.ts";
import { type Candidate, measure } from "./candidate.ts";
import type { Task } from "./task.ts";
import { isQuoted, unitsOf } from "./unit.ts";

/** A unit of the passage, and the safe ways to put it. The first is the unit as it stands. */
export interface Slot extends Span {
  source: string;
  options: Candidate[];
  /** Too short to gain from a rewrite, all quotation, or locked. */
  fixed: boolean;
}

const FEWEST_WORDS = 4;

export async function slotsOf(task: Task): Promise<Slot[]> {
  const slots: Slot[] = [];
  for (const span of unitsOf(task.source)) {
    const source = sliceOf(task.source, span);
    const original = await measure(task, source, source);
    slots.push({
      ...span,
      source,
      options: [original],
      fixed: isQuoted(source) || task.pinned.includes(source) || original.read.counts.words < FEWEST_WORDS,
    });
  }
  return slots;
}

export function addOptions({ options }: Slot, fresh: Candidate[]): void {
  for (const candidate of fresh) if (!options.some(({ text }) => text === candidate.text)) options.push(candidate);
}

/** The passage with one choice for each slot. */
export const stitch = (task: Task, slots: Slot[], choices: Candidate[]): { text: string } => ({
  text: applyEdits(
    task.source,
    slots.map(({ start, end }, i) => ({ start, end, text: choices[i].text })),
  ),
});
