import { attemptsAt, mostRiskOf, withSureSwaps } from "../controlled/attempt.ts";
import { type Brief, briefFor } from "../controlled/brief.ts";
import { applyChanges, type Change, changesIn } from "../controlled/change.ts";
import { likeness } from "../controlled/dials.ts";
import { type Dials, milder, SETTINGS } from "../controlled/settings.ts";
import { excess } from "../levels/target.ts";
import { interpolate } from "../numbers.ts";
import { hardWords } from "../phrases/highlight.ts";
import { applyEdits } from "../text/diff.ts";
import { zipf } from "../text/lexicon.ts";
import { contains, type Span, sliceOf } from "../text/span.ts";
import { type Candidate, vet } from "./candidate.ts";
import { bestCombinations, isGoodEnough, vetCombinations } from "./combine.ts";
import { addOptions, type Slot, slotsOf, stitch } from "./slot.ts";
import type { Task } from "./task.ts";
import { unitsOf } from "./unit.ts";

/** The first round rewrites the source, and later ones the best rewrite so far. */
const SWEEP = [[SETTINGS.swap, SETTINGS.split, SETTINGS.bold], [SETTINGS.split, SETTINGS.cut], [SETTINGS.swap]];

/** A rewrite whose likeness is this near to the dial has gone far enough. */
const NEAR = 0.1;

interface Drafted extends Span {
  sentence: string;
  brief: Brief;
  changes: Change[];
  avoid: string[];
}

/** For the word difficulty dial: the Zipf frequency below which a word is avoided. */
const TOO_RARE = [
  [0.7, 5.2],
  [0.85, 4.5],
  [1, 0],
];

const isTooRare = (word: string, dials?: Dials): boolean => !!dials && zipf(word) < interpolate(TOO_RARE, dials.rarity);

function isWanted({ kind }: Change, { preset, dials }: Task): boolean {
  // In science, an everyday word such as "depressed" often has a sense of its own.
  if (kind === "doubtful swap" && preset === "science") return false;
  return !kind.endsWith("swap") || !dials || dials.rarity < 1;
}

/** `base` with as many of its drafts' changes as the checks against `source` allow. */
async function mended(task: Task, source: string, base: Candidate, drafts: Drafted[]): Promise<Candidate[]> {
  const plans = drafts.map(({ brief, changes, avoid }) => attemptsAt(brief, withSureSwaps(brief, changes, avoid)));
  const rounds = Array.from({ length: Math.max(...plans.map(({ length }) => length)) }, (_, round) => {
    const chosen = plans.map((plan) => plan[round] ?? []);
    const edits = drafts.map(({ start, end, sentence, brief }, i) => ({
      start,
      end,
      text: chosen[i].length ? applyChanges(sentence, brief, chosen[i]) : sentence,
    }));
    return { text: applyEdits(base.text, edits), mostRisk: base.comparison.risk + mostRiskOf(chosen.flat()) };
  });
  for (const attempt of rounds.filter(({ text }) => text !== base.text)) {
    const safe = await vet(task, source, [attempt]);
    if (safe.length) return safe;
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
          candidate,
          orders: unitsOf(candidate.text).map((span) => {
            const sentence = sliceOf(candidate.text, span);
            const hard = candidate.read.sentences
              .filter((part) => contains(span, part))
              .flatMap(({ text, reading }) =>
                (task.dials
                  ? reading.words.filter(({ lemma }) => isTooRare(lemma, task.dials))
                  : hardWords(text, reading, task)
                ).map((word) => sliceOf(text, word)),
              );
            const own = keep.filter((term) => sentence.toLowerCase().includes(term.toLowerCase().slice(0, -1)));
            return { ...span, sentence, dials, topic: task.topic, keep: own, avoid: hard };
          }),
        }))
      : [],
  );
  task.signal?.throwIfAborted();
  const drafts = await task.scorer.draft(jobs.flatMap(({ orders }) => orders));
  const results: Candidate[][] = slots.map(() => []);
  for (const { slot, candidate, orders } of jobs) {
    const drafted = drafts.splice(0, orders.length).map((draft, i): Drafted => {
      const brief = briefFor(orders[i].sentence, orders[i]);
      task.spent.tokens += draft.pieces;
      const changes = changesIn(brief, draft).filter((change) => isWanted(change, task));
      return { ...orders[i], brief, changes };
    });
    task.spent.replies++;
    results[slot].push(...(await mended(task, slots[slot].source, candidate, drafted)));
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
  let current = slots.map(({ options }) => options[0]);
  for (const settings of SWEEP) {
    await addDrafts(task, slots, current, settings);
    [current] = bestCombinations(slots, task.target, 1);
    if (isGoodEnough(current, task.target) && !task.recipe.paper) break;
  }
  return vetCombinations(task, slots, bestCombinations(slots, task.target, Math.min(task.recipe.combinations, 4)));
}

/**
 * The passage with each sentence rewritten at `dials`, whatever its level. One that the checks leave closer to its source than
 * was asked gets a second, milder pass.
 */
export async function atDials(task: Task, dials: Dials): Promise<string> {
  const slots = await slotsOf(task);
  let current = slots.map(({ options }) => options[0]);
  for (const setting of [dials, milder(dials)]) {
    const short = current.map((one, i) =>
      setting === dials || likeness(slots[i].source, one.text) > dials.likeness + NEAR ? one : undefined,
    );
    const rewrites = await redraft(task, slots, short, [setting]);
    current = current.map((one, i) => rewrites[i][0] ?? one);
  }
  return stitch(task, slots, current).text;
}
