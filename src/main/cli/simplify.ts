import { blocksOf } from "../../core/document/block.ts";
import { assess, readBlocks } from "../../core/levels/assessment.ts";
import { gradeLabel } from "../../core/levels/scale.ts";
import { meetsTarget, parseTarget, type Target, targetLabel } from "../../core/levels/target.ts";
import { round, sum } from "../../core/numbers.ts";
import { Problem } from "../../core/problem.ts";
import { blocksWithoutTerms } from "../../core/simplify/kept.ts";
import { rewritten } from "../../core/simplify/rewrite.ts";
import { plural } from "../../core/units.ts";
import { writersNamed } from "../engine/rewrites.ts";
import { userName } from "../engine/settings.ts";
import { isText, TEXT_FORMATS } from "../formats/file.ts";
import { save } from "../formats/save.ts";
import { headline } from "./assess.ts";
import { Destination, type Place } from "./destination.ts";
import { forEachInput, type Input, isBatch, printFailure, printJson } from "./inputs.ts";
import { Journal } from "./journal.ts";
import { type PaperOptions, paperFrom } from "./paper.ts";
import { type Rewriting, type RewritingOptions, startRewriting } from "./rewriting.ts";

export interface SimplifyOptions extends RewritingOptions, PaperOptions {
  output?: string;
  tracked?: boolean;
  author?: string;
  json?: boolean;
}

async function simplifyOne(
  { id, opened }: Input,
  target: Target | null,
  run: Rewriting,
  keep: string[] = [],
  file?: string,
) {
  const started = performance.now();
  const rewrites = await run.rewrite(id, opened.doc, target, file);
  const changed = rewrites.filter((rewrite) => rewrite.output !== rewrite.source);
  const doc = rewritten(opened.doc, changed);
  const output = isText(opened.kind)
    ? (await TEXT_FORMATS[opened.kind]()).patch(opened.text, new Map(changed.map((one) => [one.blockId, one.output])))
    : (await TEXT_FORMATS.txt()).write({ ...opened, doc });
  const { level } = await assess(run.scorer, await readBlocks(run.scorer, blocksWithoutTerms(doc, keep)));
  const lost = sum(rewrites.map((rewrite) => (100 - rewrite.meaning) * rewrite.source.length));
  return {
    id,
    target,
    output,
    onTarget: target && (level ? meetsTarget(level, target) : rewrites.every((rewrite) => rewrite.onTarget)),
    ...headline(level),
    meaning: round(100 - lost / sum(blocksOf(opened.doc).map((block) => block.text.length)), 1),
    flags: rewrites.flatMap((rewrite) => rewrite.flags.map(({ kind, message }) => ({ kind, message }))),
    generatedTokens: sum(rewrites.map((rewrite) => rewrite.generatedTokens)),
    seconds: round((performance.now() - started) / 1000, 2),
    models: writersNamed(run.writers),
    paragraphs: rewrites.map(({ parts: _, options: __, steps: ___, ...rewrite }) => ({
      ...rewrite,
      onTarget: target && rewrite.onTarget,
    })),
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

/** A text file keeps all but its rewritten paragraphs, character for character, and a Word file all but the changed words. */
async function fileOf({ path, opened }: Input, result: SimplifyReport, { format }: Place, options: SimplifyOptions) {
  if (isBatch(path)) return `${JSON.stringify(result)}\n`;
  if (isText(format) && isText(opened.kind)) return result.output;
  const rewrites = result.paragraphs.filter(({ source, output }) => source !== output);
  const tracked = options.tracked
    ? { author: options.author ?? userName(), original: opened.doc, rewrites }
    : undefined;
  const word = opened.kind === "docx" ? opened.bytes : undefined;
  return save(
    format,
    { ...opened, doc: rewritten(opened.doc, rewrites) },
    { word, tracked, paper: paperFrom(options) },
  );
}

const NEEDS_WORD = "Tracked changes go in a Word file. Give -o a name that ends in .docx, or a folder.";

export async function simplifyCommand(paths: string[], options: SimplifyOptions): Promise<void> {
  const { to = [], method, dial, tracked = false, json = false } = options;
  const byDials = method === "controlled" || !!dial;
  if (!to.length && !byDials && !paths.some(isBatch))
    throw new Problem("Say which level you want, for example --to B1.");
  if (tracked && !options.output) throw new Problem(NEEDS_WORD);
  const destination = options.output ? new Destination(options.output, paths, to.length) : undefined;
  await using run = await startRewriting(options);
  await forEachInput(paths, printFailure(json), async (input) => {
    const targets = input.target ? [parseTarget(input.target)] : to;
    if (!targets.length && !byDials) throw new Problem('This has no target. Add "target" to the row, or use --to.');
    if (tracked && isBatch(input.path)) throw new Problem("A batch has no tracked changes. Leave --tracked out.");
    for (const target of targets.length ? targets : [null]) {
      const place = destination?.open(input, target ?? "simple", tracked);
      if (tracked && place?.format !== "docx") throw new Problem(NEEDS_WORD);
      const result = await simplifyOne(input, target, run, options.keep, isBatch(input.path) ? undefined : place?.path);
      await place?.save(await fileOf(input, result, place, options));
      if (place) Journal.remove(place.path);
      if (json) printJson(result);
      else {
        if (!place) console.log(result.output.trimEnd());
        console.error(summary(result, place?.path));
      }
    }
  });
}
