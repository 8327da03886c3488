import { editsBetween } from "../text/diff.ts";
import { sliceOf } from "../text/span.ts";
import { wordsOf } from "../text/word.ts";
import { rewritesIn, vet } from "./candidate.ts";
import { pronounPrompt } from "./prompts.ts";
import type { Slot } from "./slot.ts";
import { ask, type Task } from "./task.ts";

const PRONOUN = /^(?:he|she|it|they|this|these)$/;

/** Whether `resolved` is `sentence` with one pronoun replaced by words of the sentence before, and no other change. */
function onlyResolves(before: string, sentence: string, resolved: string): boolean {
  const edits = editsBetween(sentence, resolved);
  const available = new Set(["the", ...wordsOf(before)]);
  return (
    edits.length === 1 &&
    PRONOUN.test(sliceOf(sentence, edits[0]).toLowerCase()) &&
    wordsOf(edits[0].text).every((word) => available.has(word))
  );
}

/** Each slot's sentence, made to stand alone where it opens with a pronoun. If the meaning check doubts it, the pronoun stays. */
export async function standAlone(task: Task, slots: Slot[]): Promise<string[]> {
  const unclear = (slot: Slot, i: number): boolean =>
    i > 0 &&
    !slot.fixed &&
    wordsOf(slot.source)
      .slice(0, 4)
      .some((word) => PRONOUN.test(word));
  const before = (i: number): string => slots[i - 1]?.source ?? "";
  const replies = await ask(
    task,
    slots.map((slot, i) => ({
      ...pronounPrompt(before(i), slot.source),
      temperature: 0,
      count: Number(unclear(slot, i)),
    })),
  );
  const sentences: string[] = [];
  for (const [i, { source }] of slots.entries()) {
    const resolved = rewritesIn(replies[i], source).filter((reply) => onlyResolves(before(i), source, reply.text));
    sentences.push((await vet(task, source, resolved))[0]?.text ?? source);
  }
  return sentences;
}
