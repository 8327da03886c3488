import { promptLevel } from "../levels/target.ts";
import { type Candidate, rewritesIn, vet } from "./candidate.ts";
import { PARAGRAPH_KINDS, paragraphPrompt } from "./prompts.ts";
import { ask, type Request, type Task } from "./task.ts";

const TEMPERATURE = 0.7;
const KINDS = Object.keys(PARAGRAPH_KINDS) as (keyof typeof PARAGRAPH_KINDS)[];

/** Requests for `total` rewrites of the whole passage, spread over the four kinds of prompt. */
export const paragraphRequests = (task: Task, total: number): Request[] =>
  KINDS.slice(0, total).map((kind, i) => ({
    ...paragraphPrompt(kind, promptLevel(task.target), task.source),
    temperature: TEMPERATURE,
    count: Math.ceil((total - i) / KINDS.length),
  }));

/** The paragraph method's safe candidates. */
export async function byParagraph(task: Task, total = task.recipe.paragraphs.alone): Promise<Candidate[]> {
  const replies = await ask(task, paragraphRequests(task, total));
  return vet(task, task.source, rewritesIn(replies.flat(), task.source));
}
