import { type Dials, dialsFrom } from "../../core/controlled/settings.ts";
import { blocksOf } from "../../core/document/block.ts";
import { assess, readBlocks } from "../../core/levels/assessment.ts";
import { gradeLabel } from "../../core/levels/scale.ts";
import { meetsTarget, parseTarget, type Target, targetLabel } from "../../core/levels/target.ts";
import { round, sum } from "../../core/numbers.ts";
import type { Scorer, Writer } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import { blocksWithoutTerms } from "../../core/simplify/kept.ts";
import type { Effort, Method, Preset } from "../../core/simplify/recipe.ts";
import type { Rewrite } from "../../core/simplify/rewrite.ts";
import { plural } from "../../core/units.ts";
import { type RewriteRun, rewriteDocument, writersNamed } from "../engine/rewrites.ts";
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
  preset?: Preset;
  dial?: Partial<Dials>;
  topic?: string;
  model?: string[];
  keep?: string[];
  explain?: boolean;
  known?: string;
  server?: string;
  seed: number;
  output?: string;
  json?: boolean;
}

async function writersFor(
  { server, model = [], method, dial }: SimplifyOptions,
  local: LocalWriters,
): Promise<Writer[]> {
  if (method === "controlled" || dial) return [];
  if (!server) {
    const models = await withLibrary((library) => library.usable(model));
    if (!models.length && method !== "hybrid")
      throw new Problem(`The ${method} method needs a model. Run \`rungs models get\`, or leave --method out.`);
    if (!models.length)
      console.error("No model is in use, so the built-in rewriter runs. A model does better: run `rungs models get`.");
    return models.map(({ name, path }) => local.writer(name, path));
  }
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

/** With no target, the built-in rewriter goes by its dials. */
async function simplifyOne(input: Input, target: Target | null, run: Omit<RewriteRun, "report" | "target">) {
  const { id, text, format } = input;
  const started = performance.now();
  const blocks = blocksOf(format.parse(text).doc);
  const report: RewriteRun["report"] = ({ done, total, secondsLeft }) =>
    done < total &&
    showProgress(`${id}${target ? ` to ${targetLabel(target)}` : ""}: paragraph ${done + 1} of ${total}`, secondsLeft);
  const rewrites: Rewrite[] = await Array.fromAsync(
    rewriteDocument(blocks, {
      ...run,
      report,
      target: target ?? "B1",
      dials: run.dials ?? (target ? undefined : dialsFrom()),
    }),
  ).finally(clearProgress);
  const changed = rewrites.filter((rewrite) => rewrite.output !== rewrite.source);
  const output = format.patch(text, new Map(changed.map((rewrite) => [rewrite.blockId, rewrite.output])));
  const level = await levelOfOutput(run.scorer, input, output, run.keep ?? []);
  const lost = sum(rewrites.map((rewrite) => (100 - rewrite.meaning) * rewrite.source.length));
  return {
    id,
    target,
    output,
    onTarget: !target ? null : level ? meetsTarget(level, target) : rewrites.every((rewrite) => rewrite.onTarget),
    ...headline(level),
    meaning: round(100 - lost / sum(blocks.map((block) => block.text.length)), 1),
    flags: rewrites.flatMap((rewrite) => rewrite.flags.map(({ kind, message }) => ({ kind, message }))),
    generatedTokens: sum(rewrites.map((rewrite) => rewrite.generatedTokens)),
    seconds: round((performance.now() - started) / 1000, 2),
    models: writersNamed(run.writers),
    paragraphs: rewrites.map((rewrite) => ({ ...rewrite, onTarget: target && rewrite.onTarget })),
  };
}

export type SimplifyReport = Awaited<ReturnType<typeof simplifyOne>>;

function summary({ id, target, cefr, grade, onTarget, paragraphs, flags }: SimplifyReport, savedAs?: string): string {
  const missed = paragraphs.filter((paragraph) => paragraph.onTarget === false).length;
  const parts = [
    `${id}: ${cefr && grade ? `now ${cefr}, ${gradeLabel(grade).toLowerCase()}` : "too short to grade"}.`,
    target && !onTarget && `Target missed: no safe rewrite reached ${targetLabel(target)}.`,
    `${plural(paragraphs.filter(({ source, output }) => source !== output).length, "paragraph")} rewritten${missed ? `; ${missed} still above the target` : ""}.`,
    savedAs && `Saved as ${savedAs}.`,
  ];
  return [parts.filter(Boolean).join(" "), ...flags.map((flag) => `  Check: ${flag.message}`)].join("\n");
}

export async function simplifyCommand(paths: string[], options: SimplifyOptions): Promise<void> {
  const { to = [], effort, method, preset, topic, dial, keep, explain, seed, json = false } = options;
  const byDials = method === "controlled" || !!dial;
  if (!to.length && !byDials && !paths.some(isBatch))
    throw new Problem("Say which level you want, for example --to B1.");
  const destination = options.output ? new Destination(options.output, paths, to.length) : undefined;
  await using scorer = childScorer();
  await using local = new LocalWriters();
  const run = {
    scorer,
    writers: await writersFor(options, local),
    known: await knownWords(options.known),
    effort,
    method,
    preset,
    topic,
    dials: dial && dialsFrom(dial),
    keep,
    explain,
    seed,
    signal: interruption(),
  };
  await forEachInput(paths, json, async (input) => {
    const targets = input.target ? [parseTarget(input.target)] : to;
    if (!targets.length && !byDials) throw new Problem('This has no target. Add "target" to the row, or use --to.');
    for (const target of targets.length ? targets : [null]) {
      const save = await destination?.open(input, target ?? "simple");
      const result = await simplifyOne(input, target, run);
      const savedAs = await save?.(isBatch(input.path) ? `${JSON.stringify(result)}\n` : result.output);
      if (json) printJson(result);
      else {
        if (!save) console.log(result.output.trimEnd());
        console.error(summary(result, savedAs));
      }
    }
  });
}
