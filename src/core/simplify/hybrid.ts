import { SETTINGS } from "../controlled/settings.ts";
import { excess, promptLevel } from "../levels/target.ts";
import { best } from "../numbers.ts";
import { hardWords } from "../phrases/highlight.ts";
import type { Reply } from "../ports.ts";
import { sliceOf } from "../text/span.ts";
import { type Candidate, rewritesIn, vet } from "./candidate.ts";
import { bestCombinations, isGoodEnough, randomCombinations, vetCombinations } from "./combine.ts";
import { addDrafts } from "./controlled.ts";
import { byParagraph, paragraphRequests } from "./paragraph.ts";
import { sentencePrompt } from "./prompts.ts";
import { fillSlots, winners } from "./sentence.ts";
import { addOptions, type Slot, slotsOf } from "./slot.ts";
import { ask, type Request, type Task } from "./task.ts";

/** Logits that steer a reply from the hard words, toward the source's other words, and toward ending its sentences. */
const BIAS = { hard: -2, source: 1, keep: 2, stop: { A1: 1, A2: 1, B1: 0.5, B2: 0 } };

/** The paper's hybrid: paragraph candidates, and random combinations of the sentence method's. */
async function asInPaper(task: Task, slots: Slot[]): Promise<Candidate[]> {
  const paragraphs = await byParagraph(task, task.recipe.paragraphs.hybrid);
  await fillSlots(task, slots);
  await addDrafts(
    task,
    slots,
    slots.map(({ options }) => options[0]),
    Object.values(SETTINGS),
  );
  const combinations = [
    await winners(task, slots),
    ...randomCombinations(slots, task.recipe.combinations - 1, task.random),
  ];
  return [...paragraphs, ...(await vetCombinations(task, slots, combinations))];
}

/** Shares out `budget` replies among the sentences, by how much each keeps the passage above its target. */
function sentenceRequests(
  task: Task,
  slots: Slot[],
  current: Candidate[],
  budget: number,
  temperature: number,
): Request[] {
  const needs = slots.map((slot, i) =>
    slot.fixed ? 0 : Math.max(0, excess(current[i].level, task.target)) * current[i].read.sample.words,
  );
  const counts = needs.map(() => 0);
  for (let left = needs.some(Boolean) ? budget : 0; left > 0; left--)
    counts[best([...needs.keys()], (i) => Math.sqrt(needs[i]) / (counts[i] + 0.5))]++;
  return current.map(({ text, read }, i) => {
    const words = read.sentences.flatMap(({ text: sentence, reading }) => {
      const hard = hardWords(sentence, reading, task).filter((word) => !task.glossary.isKept(word.lemma));
      return reading.words.map((word) => ({
        text: sliceOf(sentence, word),
        hard: hard.includes(word),
        name: word.name,
      }));
    });
    const level = promptLevel(task.target);
    const bias: [string, number][] = [
      ...words
        .filter((word) => word.hard || word.name || word.text.length > 4)
        .map((word): [string, number] => [word.text, word.hard ? BIAS.hard : BIAS.source]),
      ...task.keep.map((term): [string, number] => [term, BIAS.keep]),
      [".", BIAS.stop[level]],
      [",", -BIAS.stop[level]],
    ];
    const hard = words.filter((word) => word.hard).map((word) => word.text);
    return { ...sentencePrompt(level, text, hard), temperature, bias, count: counts[i] };
  });
}

/** Takes rewrites of the whole passage apart, so that their good sentences can be used without their bad ones. */
async function partsBySlot(task: Task, slots: Slot[], paragraphs: Reply[]): Promise<{ text: string }[][]> {
  const parts: { text: string }[][] = slots.map(() => []);
  for (const { text } of paragraphs)
    for (const { source, output } of (await task.scorer.compare(task.source, text)).matches) {
      const i = slots.findIndex((slot) => slot.start === source.start && slot.end === source.end && !slot.fixed);
      if (i >= 0)
        parts[i].push(...rewritesIn([{ text: sliceOf(text, output), finished: true, tokens: 0 }], slots[i].source));
    }
  return parts;
}

/**
 * Writes sentence candidates in rounds and searches their combinations. Each round starts from the best combination so far,
 * and works only on what is still too hard; every candidate is still checked against the source.
 */
async function inRounds(task: Task, slots: Slot[]): Promise<Candidate[]> {
  const { recipe, target } = task;
  const sources = slots.map(({ options }) => options[0]);
  const bestSoFar = (): Candidate[] => bestCombinations(slots, target, 1)[0];
  for (const [round, { replies: budget, temperature, drafts }] of recipe.rounds.entries()) {
    const whole = paragraphRequests(task, round === 0 && slots.length > 1 ? recipe.paragraphs.hybrid : 0);
    const replies = await ask(task, [...whole, ...sentenceRequests(task, slots, bestSoFar(), budget, temperature)]);
    const parts = await partsBySlot(task, slots, rewritesIn(replies.splice(0, whole.length).flat(), task.source));
    for (const [i, slot] of slots.entries())
      addOptions(slot, await vet(task, slot.source, [...parts[i], ...rewritesIn(replies[i], slot.source)]));
    if (drafts.length)
      await addDrafts(
        task,
        slots,
        sources,
        drafts.map((name) => SETTINGS[name]),
      );
    if (!isGoodEnough(bestSoFar(), target)) await addDrafts(task, slots, bestSoFar(), [SETTINGS.bold]);
    if (isGoodEnough(bestSoFar(), target)) break;
  }
  return vetCombinations(task, slots, bestCombinations(slots, target, recipe.combinations));
}

/** The hybrid method's safe candidates. */
export async function byHybrid(task: Task): Promise<Candidate[]> {
  return (task.recipe.paper ? asInPaper : inRounds)(task, await slotsOf(task));
}
