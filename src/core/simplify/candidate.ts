import { type ReadText, readTexts } from "../levels/assessment.ts";
import { type Level, levelOf, pooled, type Samples } from "../levels/level.ts";
import { passagesToGrade } from "../levels/passage.ts";
import type { Comparison } from "../meaning/flag.ts";
import { findGlosses } from "../meaning/gloss.ts";
import type { Reply, Scorer } from "../ports.ts";
import { withoutTerms } from "./kept.ts";
import { rewriteIn } from "./reply.ts";
import type { Task } from "./task.ts";

/** A way to put a passage or one of its sentences, measured against it. The source itself is one. */
export interface Candidate {
  text: string;
  read: ReadText;
  samples: Samples;
  level: Level;
  comparison: Comparison;
  /** What speaks against it, apart from its level. 0 for the source. */
  cost: number;
  perplexity?: number;
}

/** Far stricter than what raises a flag: there are many candidates, and one wrong fact costs more than losing a few. */
const MOST_RISK = 0.04;
const MOST_LOSS = 0.5;
const COSTS = { risk: 10, loss: 1, meaning: 0.01, departure: 0.15 };

/** The level of any stretch of text, however short. */
export async function measureLevel(
  scorer: Scorer,
  text: string,
  keep: string[],
): Promise<Pick<Candidate, "read" | "samples" | "level">> {
  const plain = withoutTerms(text, keep);
  const [read] = await readTexts(scorer, [plain]);
  const samples = {
    bySentence: read.sample,
    byPassage: pooled(await scorer.readPassages(passagesToGrade([{ text: plain }]))),
  };
  return { read, samples, level: levelOf(samples) };
}

/** `source` is the task's passage, or whole sentences of it. */
export async function measure(task: Task, source: string, text: string): Promise<Candidate> {
  task.signal?.throwIfAborted();
  const comparison = await task.scorer.compare(source, text, { context: task.source, keep: task.keep, strict: true });
  const cost =
    COSTS.risk * comparison.risk +
    COSTS.loss * comparison.loss +
    COSTS.meaning * (100 - comparison.meaning) +
    COSTS.departure * task.glossary.departures(source, text);
  return { text, ...(await measureLevel(task.scorer, text, task.keep)), comparison, cost };
}

/** Only a safe candidate is ever offered. An explanation that a model slips in cannot be checked, so it is not safe. */
const isSafe = (task: Task, { text, read, comparison }: Candidate): boolean =>
  !comparison.flags.length &&
  comparison.risk <= MOST_RISK &&
  comparison.loss <= MOST_LOSS &&
  !read.foreign &&
  !findGlosses(task.source, text).length;

/** The safe ones among some rewrites of `source`, each text once. */
export async function vet(
  task: Task,
  source: string,
  rewrites: Pick<Reply, "text" | "perplexity">[],
): Promise<Candidate[]> {
  const safe: Candidate[] = [];
  for (const [text, [{ perplexity }]] of Map.groupBy(rewrites, (rewrite) => rewrite.text)) {
    const candidate = await measure(task, source, text);
    if (isSafe(task, candidate)) safe.push({ ...candidate, perplexity });
  }
  return safe;
}

/** The replies that hold a new rewrite of `source`, cleaned. */
export const rewritesIn = (replies: Reply[], source: string): Reply[] =>
  replies.flatMap((reply) => {
    const text = rewriteIn(reply, source);
    return text && text !== source ? [{ ...reply, text }] : [];
  });
