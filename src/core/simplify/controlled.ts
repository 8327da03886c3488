import { attemptsAt } from "../controlled/attempt.ts";
import { type Brief, briefFor } from "../controlled/brief.ts";
import { applyChanges, type Change, changesIn } from "../controlled/change.ts";
import { type Dials, SETTINGS } from "../controlled/settings.ts";
import { excess } from "../levels/target.ts";
import { hardWords } from "../phrases/highlight.ts";
import { applyEdits } from "../text/diff.ts";
import { contains, type Span, sliceOf } from "../text/span.ts";
import { type Candidate, vet } from "./candidate.ts";
import { bestCombinations, isGoodEnough, vetCombinations } from "./combine.ts";
import { addOptions, type Slot, slotsOf, stitch } from "./slot.ts";
import type { Task } from "./task.ts";
import { unitsOf } from "./unit.ts";

const SWEEP = [[SETTINGS.swap, SETTINGS.split], [SETTINGS.bold, SETTINGS.cut], [SETTINGS.bold]];

interface Drafted extends Span {
  sentence: string;
  brief: Brief;
  changes: Change[];
}

/** `text` with as many of its drafts' changes as the checks against `source` allow. */
async function mended(task: Task, source: string, text: string, drafts: Drafted[]): Promise<Candidate[]> {
  const plans = drafts.map(({ brief, changes }) => attemptsAt(brief, changes));
  const tries = Array.from({ length: Math.max(...plans.map(({ length }) => length)) }, (_, round) =>
    applyEdits(
      text,
      drafts.map(({ start, end, sentence, brief }, i) => {
        const chosen = plans[i][round] ?? plans[i].at(-1) ?? [];
        return { start, end, text: chosen.length ? applyChanges(sentence, brief, chosen) : sentence };
      }),
    ),
  );
  for (const attempt of new Set(tries)) {
    const safe = attempt === text ? [] : await vet(task, source, [{ text: attempt }]);
    if (safe.length || attempt === text) return safe;
  }
  return [];
}

/**
 * For each slot, the built-in rewriter's safe rewrites of its candidate in `from`, one for each setting. A slot with no
 * candidate there gets none.
 */
export async function redraft(
  task: Task,
  slots: Slot[],
  from: (Candidate | undefined)[],
  settings: Dials[],
): Promise<Candidate[][]> {
  const keep = [...task.keep, ...task.exact, ...task.pinned, ...task.known, ...task.glossary.kept()];
  const jobs = from.flatMap((candidate, slot) =>
    candidate && !slots[slot].fixed
      ? settings.map((dials) => ({
          slot,
          text: candidate.text,
          orders: unitsOf(candidate.text).map((span) => {
            const sentence = sliceOf(candidate.text, span);
            const hard = candidate.read.sentences
              .filter((part) => !task.dials && contains(span, part))
              .flatMap(({ text, reading }) => hardWords(text, reading, task).map((word) => sliceOf(text, word)));
            const own = keep.filter((term) => sentence.toLowerCase().includes(term.toLowerCase().slice(0, -1)));
            return { ...span, sentence, dials, topic: task.topic, keep: own, avoid: hard };
          }),
        }))
      : [],
  );
  task.signal?.throwIfAborted();
  const drafts = await task.scorer.draft(jobs.flatMap(({ orders }) => orders));
  const results: Candidate[][] = slots.map(() => []);
  for (const { slot, text, orders } of jobs) {
    const drafted = drafts.splice(0, orders.length).map((draft, i): Drafted => {
      const brief = briefFor(orders[i].sentence, orders[i]);
      task.spent.tokens += draft.pieces;
      return { ...orders[i], brief, changes: changesIn(brief, draft) };
    });
    task.spent.replies++;
    results[slot].push(...(await mended(task, slots[slot].source, text, drafted)));
  }
  return results;
}

/** Adds the built-in rewriter's versions of each slot's candidate in `from`, unless that is well within the target. */
export async function addDrafts(task: Task, slots: Slot[], from: Candidate[], settings: Dials[]): Promise<void> {
  const hard = from.map((candidate) => (excess(candidate.level, task.target) > -0.25 ? candidate : undefined));
  for (const [i, fresh] of (await redraft(task, slots, hard, settings)).entries()) addOptions(slots[i], fresh);
}

/** The controlled method's safe candidates. It turns the dials further until the passage is on target. */
export async function byControlled(task: Task): Promise<Candidate[]> {
  const slots = await slotsOf(task);
  const sources = slots.map(({ options }) => options[0]);
  let current = sources;
  for (const [round, settings] of SWEEP.entries()) {
    // The last round rewrites the rewrites.
    await addDrafts(task, slots, round < SWEEP.length - 1 ? sources : current, settings);
    [current] = bestCombinations(slots, task.target, 1);
    if (isGoodEnough(current, task.target) && !task.recipe.paper) break;
  }
  return vetCombinations(task, slots, bestCombinations(slots, task.target, Math.min(task.recipe.combinations, 4)));
}

/** The passage with each sentence rewritten once at `dials`, whatever its level. */
export async function atDials(task: Task, dials: Dials): Promise<string> {
  const slots = await slotsOf(task);
  const sources = slots.map(({ options }) => options[0]);
  const rewrites = await redraft(task, slots, sources, [dials]);
  return stitch(
    task,
    slots,
    rewrites.map(([rewrite], i) => rewrite ?? sources[i]),
  ).text;
}
