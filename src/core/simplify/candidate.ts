import { type ReadText, readTexts } from "../levels/assessment.ts";
import { type Level, levelOf, pooled, type Samples } from "../levels/level.ts";
import { passagesToGrade } from "../levels/passage.ts";
import { isGrade, type Target } from "../levels/target.ts";
import type { Comparison, Flag } from "../meaning/flag.ts";
import { findGlosses } from "../meaning/gloss.ts";
import type { Reply, Scorer } from "../ports.ts";
import { BRACKETS } from "../text/bracket.ts";
import { contains, spansOf } from "../text/span.ts";
import { withoutTerms } from "./kept.ts";
import { movesAny } from "./pinned.ts";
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
const MOST_RISK = 0.06;
/** A language model's slips are harder to see than the built-in rewriter's. */
const MOST_RISK_OF_A_REPLY = 0.025;
const MOST_LOSS = 0.5;
const COSTS = { risk: 4, loss: 1, flag: 0.1, meaning: 0.003, departure: 0.15 };

/** The level of any stretch of text, however short. With a CEFR `target`, only the CEFR level is sound, at half the cost. */
export async function measureLevel(
  scorer: Scorer,
  text: string,
  keep: string[],
  target?: Target,
): Promise<Pick<Candidate, "read" | "samples" | "level">> {
  const plain = withoutTerms(text, keep);
  const [read] = await readTexts(scorer, [plain]);
  const needsGrade = !target || isGrade(target);
  const passages = needsGrade ? await scorer.readPassages(passagesToGrade([{ text: plain }])) : [];
  const samples = { bySentence: read.sample, byPassage: pooled(passages) };
  return { read, samples, level: levelOf(samples) };
}

function check(task: Task, source: string, text: string): Promise<Comparison> {
  task.signal?.throwIfAborted();
  return task.scorer.compare(source, text, { context: task.source, keep: [...task.keep, ...task.exact], strict: true });
}

/** `source` is the task's passage, or whole sentences of it. */
export async function measure(task: Task, source: string, text: string, checked?: Comparison): Promise<Candidate> {
  const comparison = checked ?? (await check(task, source, text));
  const cost =
    COSTS.risk * comparison.risk +
    COSTS.loss * comparison.loss +
    COSTS.flag * comparison.flags.length +
    COSTS.meaning * (100 - comparison.meaning) +
    COSTS.departure * task.glossary.departures(source, text);
  const candidate = { text, ...(await measureLevel(task.scorer, text, task.keep, task.target)), comparison, cost };
  task.considered.push({ source, candidate });
  return candidate;
}

/** Only a safe candidate is ever offered. It may lose a name or a number only with the bracket that held it. */
function isSafe(source: string, { flags, risk, loss }: Comparison, mostRisk = MOST_RISK): boolean {
  const asides = spansOf(source, BRACKETS);
  const isAside = ({ kind, source: span }: Flag): boolean =>
    kind === "dropped" && !!span && asides.some((aside) => contains(aside, span));
  return flags.every(isAside) && risk <= Math.min(mostRisk, MOST_RISK) && loss <= MOST_LOSS;
}

/** The safe ones among some rewrites of `source`, each text once. A rewrite may set itself a stricter limit on its risk. */
export async function vet(
  task: Task,
  source: string,
  rewrites: (Pick<Reply, "text" | "perplexity"> & { mostRisk?: number })[],
): Promise<Candidate[]> {
  const safe: Candidate[] = [];
  for (const [text, [{ perplexity, mostRisk }]] of Map.groupBy(rewrites, (rewrite) => rewrite.text)) {
    // An explanation that a model slips in cannot be checked.
    if (findGlosses(task.source, text).length || movesAny(task.pinned, source, text)) continue;
    const comparison = await check(task, source, text);
    const candidate = isSafe(source, comparison, mostRisk) && (await measure(task, source, text, comparison));
    if (candidate && !candidate.read.foreign) safe.push({ ...candidate, perplexity });
  }
  return safe;
}

/** The replies that hold a new rewrite of `source`, cleaned. */
export const rewritesIn = (replies: Reply[], source: string): (Reply & { mostRisk: number })[] =>
  replies.flatMap((reply) => {
    const text = rewriteIn(reply, source);
    return text && text !== source ? [{ ...reply, text, mostRisk: MOST_RISK_OF_A_REPLY }] : [];
  });
