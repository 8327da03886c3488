import { meetsTarget, promptLevel } from "../levels/target.ts";
import { sliceOf } from "../text/span.ts";
import { type Candidate, rewritesIn, vet } from "./candidate.ts";
import { ladderPrompt, tieBreakPrompt } from "./prompts.ts";
import { standAlone } from "./pronouns.ts";
import { linesIn } from "./reply.ts";
import { judgeSentence } from "./signals.ts";
import { type Slot, slotsOf, stitch } from "./slot.ts";
import { ask, type Request, type Task } from "./task.ts";

const TEMPERATURE = 0.3;
/** Judge scores this close are a tie. */
const CLOSE = 0.01;

/** Adds the sentence method's candidates to every slot that is too hard. */
export async function fillSlots(task: Task, slots: Slot[]): Promise<void> {
  const requests: Request[] = [];
  for (const [i, sentence] of (await standAlone(task, slots)).entries()) {
    const wanted = !slots[i].fixed && !meetsTarget(slots[i].options[0].level, task.target);
    const phrases = wanted ? await task.scorer.phrases(sentence) : [];
    const hard = phrases.filter((phrase) => phrase.score > 0).map((phrase) => sliceOf(sentence, phrase));
    const count = wanted ? task.recipe.ladders : 0;
    requests.push({ ...ladderPrompt(promptLevel(task.target), sentence, hard), temperature: TEMPERATURE, count });
  }
  for (const [i, replies] of (await ask(task, requests)).entries()) {
    const { source, options } = slots[i];
    options.push(...(await vet(task, source, rewritesIn(replies.flatMap(linesIn), source))));
  }
}

/**
 * The judge's winner for each slot. Where two are close, a model is asked in both orders, and overrules the judge only if it
 * gives the same answer both times. Its reasons go in `task.notes`.
 */
export async function winners(task: Task, slots: Slot[]): Promise<Candidate[]> {
  const rankings = slots.map(({ options }) =>
    options
      .map((candidate) => ({ candidate, score: judgeSentence({ source: options[0], candidate, target: task.target }) }))
      .sort((a, b) => b.score - a.score),
  );
  const requests = rankings.flatMap(([first, second = first], i) => {
    const count = Number(first !== second && first.score - second.score < CLOSE);
    const texts = [first, second].map(({ candidate }) => candidate.text);
    return [texts, texts.toReversed()].map(([a, b]) => ({
      ...tieBreakPrompt(promptLevel(task.target), slots[i].source, a, b),
      temperature: 0,
      count,
    }));
  });
  const verdicts = (await ask(task, requests)).map(([reply]) => /^\W*([AB])\b\W*(.*)/.exec(reply?.text ?? ""));
  return rankings.map(([first, second], i) => {
    const [asked, reversed] = verdicts.slice(2 * i, 2 * i + 2);
    if (!asked || !reversed || asked[1] === reversed[1]) return first.candidate;
    const { candidate } = asked[1] === "A" ? first : second;
    task.notes.push(`The model preferred “${candidate.text}” in a tie: ${asked[2]}`);
    return candidate;
  });
}

/** The sentence method: its one stitched candidate, if that is safe as a whole. */
export async function bySentence(task: Task): Promise<Candidate[]> {
  const slots = await slotsOf(task);
  await fillSlots(task, slots);
  return vet(task, task.source, [stitch(task, slots, await winners(task, slots))]);
}
