import { type Block, topicOf } from "../../core/document/block.ts";
import { isForeignText, readBlocks, WHY_NOT_GRADED } from "../../core/levels/assessment.ts";
import { sum } from "../../core/numbers.ts";
import type { Scorer, Writer } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import { BUILT_IN, type Change, type Rewrite } from "../../core/simplify/rewrite.ts";
import { Simplifier, type SimplifyOptions } from "../../core/simplify/simplifier.ts";
import { dictionary } from "../dictionary/dictionary.ts";
import { type Progress, timeLeft } from "./jobs.ts";

export interface RewriteRun extends SimplifyOptions {
  scorer: Scorer;
  writers: Writer[];
  report(progress: Progress): void;
  /** Rewrites from an earlier run that still stand. Their blocks are skipped. */
  finished?: Change[];
  /** Pieces of blocks to rewrite, whatever their level, in place of the blocks that need it. */
  only?: Block[];
}

export const writersNamed = (writers: Writer[]): string[] =>
  writers.length ? writers.map(({ name }) => name) : [BUILT_IN];

const SAMPLED_BLOCKS = 40;

/** Enough of a text, evenly spread, to tell its language. */
const sample = (blocks: Block[]): Block[] =>
  blocks.filter((_, i) => i % Math.ceil(blocks.length / SAMPLED_BLOCKS) === 0);

/** Rewrites a document's blocks in order, and yields each as it finishes. Throws if there is no English text. */
export async function* rewriteDocument(
  blocks: Block[],
  { scorer, writers, report, finished = [], only, ...options }: RewriteRun,
): AsyncGenerator<Rewrite> {
  if (!blocks.length) throw new Problem("There is no text to simplify.");
  if (isForeignText(await readBlocks(scorer, only ?? sample(blocks)))) throw new Problem(WHY_NOT_GRADED["not-english"]);
  const simplifier = new Simplifier(scorer, writers, {
    ...options,
    dictionary,
    topic: options.topic ?? topicOf(blocks),
  });
  simplifier.study(blocks);
  for (const { source, output } of finished) await simplifier.follow(source, output);
  const skipped = new Set(finished.map((rewrite) => rewrite.blockId));
  const plan = only ?? (await simplifier.plan(blocks.filter(({ id }) => !skipped.has(id))));
  const secondsLeft = timeLeft();
  const total = sum(plan.map((block) => block.text.length));
  let written = 0;
  for (const [done, block] of plan.entries()) {
    report({ done, total: plan.length, secondsLeft: secondsLeft(written, total) });
    yield await simplifier.rewrite(block);
    written += block.text.length;
  }
  report({ done: plan.length, total: plan.length, secondsLeft: 0 });
}
