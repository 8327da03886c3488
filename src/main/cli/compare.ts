import { blocksOf } from "../../core/document/block.ts";
import { endsSentence } from "../../core/document/wrap.ts";
import { assess, readBlocks } from "../../core/levels/assessment.ts";
import { gradeLabel } from "../../core/levels/scale.ts";
import type { Scorer } from "../../core/ports.ts";
import { about, Problem } from "../../core/problem.ts";
import { plural } from "../../core/units.ts";
import { type Opened, openText } from "../formats/file.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { headline } from "./assess.ts";
import { forEachInput, isBatch, openInput, printFailure, printJson } from "./inputs.ts";

async function read(scorer: Scorer, { doc }: Opened) {
  const blocks = await readBlocks(scorer, blocksOf(doc));
  // A heading or list item with no full stop must not run into the next block.
  const plain = blocks
    .map((block) => (endsSentence(block.text) || blocks.length === 1 ? block.text : `${block.text}.`))
    .join("\n");
  return { plain, ...(await assess(scorer, blocks)) };
}

async function report(scorer: Scorer, id: string | number, original: Opened, rewrite: Opened, keep?: string[]) {
  const [before, after] = [await read(scorer, original), await read(scorer, rewrite)];
  if (!before.plain) throw new Problem("The original is empty, so there is nothing to compare.");
  const { meaning, risk, flags } = await scorer.compare(before.plain, after.plain, { keep });
  return {
    id,
    meaning,
    risk,
    flags: flags.map(({ kind, message }) => ({ kind, message })),
    original: headline(before.level),
    rewrite: headline(after.level),
  };
}

export type CompareReport = Awaited<ReturnType<typeof report>>;

function describe({ id, meaning, flags, original, rewrite }: CompareReport): string {
  const level = ({ cefr, grade }: typeof original): string =>
    cefr && grade ? `${cefr}, ${gradeLabel(grade).toLowerCase()}` : "not graded";
  return [
    id,
    `  Level    ${level(original)} → ${level(rewrite)}`,
    `  Meaning  ${Math.round(meaning)} of 100`,
    `  ${plural(flags.length, "fact")} to check`,
    ...flags.map((flag) => `    ${flag.kind}: ${flag.message}`),
  ].join("\n");
}

export async function compareCommand(
  original: string,
  rewrite: string | undefined,
  { json = false, keep }: { json?: boolean; keep?: string[] },
): Promise<void> {
  if (isBatch(original) === !!rewrite)
    throw new Problem('Give the original and the rewrite, or one .jsonl file with "text" and "output" in each row.');
  const other = rewrite ? await openInput(rewrite).catch(about(rewrite)) : undefined;
  await using scorer = childScorer();
  await forEachInput([original], printFailure(json), async (input) => {
    const output = other ?? (input.output === undefined ? undefined : await openText(input.output));
    if (!output) throw new Problem('This row has no "output".');
    const result = await report(scorer, input.id, input.opened, output, keep);
    if (json) printJson(result);
    else console.log(describe(result));
  });
}
