import { pooled, scoresOf } from "../levels/level.ts";
import { excess, type Target } from "../levels/target.ts";
import { sum } from "../numbers.ts";
import { type Candidate, vet } from "./candidate.ts";
import { type Slot, stitch } from "./slot.ts";
import type { Task } from "./task.ts";

const BEAM = 24;
const GOOD_ENOUGH = 0.3;
/** What a level too hard costs, and a level too easy, against the candidates' own costs. */
const LEVEL_COSTS = { above: 1.5, missed: 1, below: 1 };

/** Runs no model: a CEFR score follows exactly from the sentences' vectors, and a grade nearly. */
function excessOf(choices: Candidate[], target: Target): number {
  const [bySentence, byPassage] = (["bySentence", "byPassage"] as const).map((kind) =>
    pooled(choices.map((choice) => choice.samples[kind])),
  );
  return excess(scoresOf({ bySentence, byPassage }), target);
}

/** Whether the choices are safely within the target, so that work can stop. */
export const isGoodEnough = (choices: Candidate[], target: Target): boolean => excessOf(choices, target) <= GOOD_ENOUGH;

function costOf(choices: Candidate[], target: Target): number {
  const above = excessOf(choices, target);
  const level =
    above > 0 ? LEVEL_COSTS.above * above + (above >= 0.45 ? LEVEL_COSTS.missed : 0) : -LEVEL_COSTS.below * above;
  return level + sum(choices.map((choice) => choice.cost)) / choices.length;
}

/** The best ways to take one option from each slot, best first, by beam search. */
export function bestCombinations(slots: Slot[], target: Target, count: number): Candidate[][] {
  let beam = [slots.map((slot) => slot.options[0])];
  slots.forEach((slot, i) => {
    beam = beam
      .flatMap((choices) => slot.options.map((option) => choices.with(i, option)))
      .map((choices) => ({ choices, cost: costOf(choices, target) }))
      .sort((a, b) => a.cost - b.cost)
      .slice(0, Math.max(BEAM, count))
      .map(({ choices }) => choices);
  });
  return beam.slice(0, count);
}

/** The combinations that are still safe when read as a whole. */
export const vetCombinations = (task: Task, slots: Slot[], combinations: Candidate[][]): Promise<Candidate[]> =>
  vet(
    task,
    task.source,
    combinations.map((choices) => stitch(task, slots, choices)),
  );

/** As in the paper. A slot keeps its source only if it has nothing else. */
export const randomCombinations = (slots: Slot[], count: number, random: () => number): Candidate[][] =>
  Array.from({ length: count }, () =>
    slots.map(({ options }) => options[1 + Math.floor(random() * (options.length - 1))] ?? options[0]),
  );
