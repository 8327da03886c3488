import { blocksOf } from "../../core/document/block.ts";
import { assess, readBlocks } from "../../core/levels/assessment.ts";
import { gradeLabel } from "../../core/levels/scale.ts";
import { meetsTarget, parseTarget, type Target, targetLabel } from "../../core/levels/target.ts";
import { round, sum } from "../../core/numbers.ts";
import type { Scorer, Writer } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import { blocksWithoutTerms } from "../../core/simplify/kept.ts";
import type { Effort, Method } from "../../core/simplify/recipe.ts";
import type { Rewrite } from "../../core/simplify/rewrite.ts";
import { plural } from "../../core/units.ts";
import { type RewriteRun, rewriteDocument } from "../engine/rewrites.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { serverWriter } from "../inference/server.ts";
import { LocalWriters } from "../inference/writer-client.ts";
import { headline } from "./assess.ts";
import { Destination } from "./destination.ts";
import { forEachInput, type Input, isBatch, printJson } from "./inputs.ts";
import { knownWords } from "./known.ts";
import { withLibrary } from "./models.ts";
import { clearProgress, interruption, showProgress } from "./progress.ts";

export interface SimplifyOptions {
  to?: Target[];
  effort: Effort;
  method: Method;
  model?: string[];
  keep?: string[];
  explain?: boolean;
  known?: string;
  server?: string;
  seed: number;
  output?: string;
  json?: boolean;
}

async function writersFor({ server, model = [] }: SimplifyOptions, local: LocalWriters): Promise<Writer[]> {
  if (!server)
    return (await withLibrary((library) => library.usable(model))).map(({ name, path }) => local.writer(name, path));
  if (!/^https?:$/.test(URL.parse(server)?.protocol ?? ""))
    throw new Problem("The server address must start with http:// or https://");
  console.error(`Text is sent to ${new URL(server).host}.`);
  return (model.length ? model : [""]).map((name) =>
    serverWriter({ address: server, model: name, key: process.env.RUNGS_SERVER_KEY ?? "" }),
  );
}

async function levelOfOutput(scorer: Scorer, { format }: Input, output: string, keep: string[]) {
  const blocks = blocksWithoutTerms(format.parse(output).doc, keep);
  return (await assess(scorer, await readBlocks(scorer, blocks))).level;
}

async function simplifyOne(input: Input, run: Omit<RewriteRun, "report">) {
  const { id, text, format } = input;
  const { target } = run;
  const started = performance.now();
  const blocks = blocksOf(format.parse(text).doc);
  const report: RewriteRun["report"] = ({ done, total, secondsLeft }) =>
    done < total && showProgress(`${id} to ${targetLabel(target)}: paragraph ${done + 1} of ${total}`, secondsLeft);
  const rewrites: Rewrite[] = await Array.fromAsync(rewriteDocument(blocks, { ...run, report })).finally(clearProgress);
  const changed = rewrites.filter((rewrite) => rewrite.output !== rewrite.source);
  const output = format.patch(text, new Map(changed.map((rewrite) => [rewrite.blockId, rewrite.output])));
  const level = await levelOfOutput(run.scorer, input, output, run.keep ?? []);
  const lost = sum(rewrites.map((rewrite) => (100 - rewrite.meaning) * rewrite.source.length));
  return {
    id,
    target,
    output,
    onTarget: level ? meetsTarget(level, target) : rewrites.every((rewrite) => rewrite.onTarget),
    ...headline(level),
    meaning: round(100 - lost / sum(blocks.map((block) => block.text.length)), 1),
    flags: rewrites.flatMap((rewrite) => rewrite.flags.map(({ kind, message }) => ({ kind, message }))),
    generatedTokens: sum(rewrites.map((rewrite) => rewrite.generatedTokens)),
    seconds: round((performance.now() - started) / 1000, 2),
    models: run.writers.map((writer) => writer.name),
    paragraphs: rewrites,
  };
}

export type SimplifyReport = Awaited<ReturnType<typeof simplifyOne>>;

function summary({ id, target, cefr, grade, onTarget, paragraphs, flags }: SimplifyReport, savedAs?: string): string {
  const missed = paragraphs.filter((paragraph) => !paragraph.onTarget).length;
  const parts = [
    `${id}: ${cefr && grade ? `now ${cefr}, ${gradeLabel(grade).toLowerCase()}` : "too short to grade"}.`,
    !onTarget && `Target missed: no safe rewrite reached ${targetLabel(target)}.`,
    `${plural(paragraphs.filter(({ source, output }) => source !== output).length, "paragraph")} rewritten${missed ? `; ${missed} still above the target` : ""}.`,
    savedAs && `Saved as ${savedAs}.`,
  ];
  return [parts.filter(Boolean).join(" "), ...flags.map((flag) => `  Check: ${flag.message}`)].join("\n");
}

export async function simplifyCommand(paths: string[], options: SimplifyOptions): Promise<void> {
  const { to = [], effort, method, keep, explain, seed, json = false } = options;
  if (!to.length && !paths.some(isBatch)) throw new Problem("Say which level you want, for example --to B1.");
  const destination = options.output ? new Destination(options.output, paths, to.length) : undefined;
  await using scorer = childScorer();
  await using local = new LocalWriters();
  const run = {
    scorer,
    writers: await writersFor(options, local),
    known: await knownWords(options.known),
    effort,
    method,
    keep,
    explain,
    seed,
    signal: interruption(),
  };
  await forEachInput(paths, json, async (input) => {
    const targets = input.target ? [parseTarget(input.target)] : to;
    if (!targets.length) throw new Problem('This has no target. Add "target" to the row, or use --to.');
    for (const target of targets) {
      const save = await destination?.open(input, target);
      const result = await simplifyOne(input, { ...run, target });
      const savedAs = await save?.(isBatch(input.path) ? `${JSON.stringify(result)}\n` : result.output);
      if (json) printJson(result);
      else {
        if (!save) console.log(result.output.trimEnd());
        console.error(summary(result, savedAs));
      }
    }
  });
}
