import type { Dials } from "../controlled/settings.ts";
import type { Readers } from "../phrases/highlight.ts";
import type { Prompt, Reply, Scorer, Writer } from "../ports.ts";
import type { Candidate } from "./candidate.ts";
import type { Glossary } from "./glossary.ts";
import type { Preset, Recipe } from "./recipe.ts";

/** One passage to rewrite, with all that the methods share. */
export interface Task extends Readers {
  source: string;
  /** Terms that must stay, and that do not count against the level. */
  keep: string[];
  /** Words that must stay, and that do count. */
  exact: string[];
  /** Words that must stay where they are. */
  pinned: string[];
  topic: string;
  preset?: Preset;
  /** Set if the user chose the built-in rewriter's dials, so that no level is sought. */
  dials?: Dials;
  recipe: Recipe;
  scorer: Scorer;
  writers: Writer[];
  glossary: Glossary;
  /** A seeded number from 0 up to 1. */
  random(): number;
  signal?: AbortSignal;
  /** Counted up as the work goes. */
  spent: { tokens: number; replies: number };
  /** For "How this was chosen". */
  notes: string[];
  /** Every source and safe candidate that was measured. */
  considered: { source: string; candidate: Candidate }[];
}

export type Asker = Pick<Task, "writers" | "random" | "signal" | "spent">;

/** A prompt, and how many replies are wanted. */
export type Request = Omit<Prompt, "seeds"> & { count: number };

/**
 * The replies to each request. They are dealt out among the models, which take turns; the order of turns flips each time,
 * so that the model that is still in memory goes first.
 */
export async function ask(task: Asker, requests: Request[]): Promise<Reply[][]> {
  const { writers } = task;
  let dealt = 0;
  const draws = requests.map(({ count }) =>
    Array.from({ length: count }, () => ({
      writer: writers[dealt++ % writers.length],
      seed: Math.floor(task.random() * 2 ** 31),
    })),
  );
  const replies: Reply[][] = requests.map(() => []);
  for (const writer of [...writers]) {
    const prompts = requests.map(({ count: _, ...prompt }, i) => ({
      ...prompt,
      seeds: draws[i].filter((draw) => draw.writer === writer).map((draw) => draw.seed),
    }));
    if (!prompts.some((prompt) => prompt.seeds.length)) continue;
    task.signal?.throwIfAborted();
    (await writer.write(prompts, task.signal)).forEach((answers, i) => {
      replies[i].push(...answers);
    });
  }
  writers.reverse();
  for (const reply of replies.flat()) {
    task.spent.tokens += reply.tokens;
    task.spent.replies++;
  }
  return replies;
}
