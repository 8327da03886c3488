import { z } from "zod";
import { excess, parseTarget } from "../../core/levels/target.ts";
import { textMetrics } from "../../core/metrics/evaluation.ts";
import { mean, round } from "../../core/numbers.ts";
import type { Scorer } from "../../core/ports.ts";
import { about, Problem } from "../../core/problem.ts";
import { measureLevel } from "../../core/simplify/candidate.ts";
import { plural } from "../../core/units.ts";
import { parseLines } from "../formats/batch.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { isBatch, printJson, readText } from "./inputs.ts";
import { clearProgress, showProgress } from "./progress.ts";

const id = z.coerce.string().optional();
const CASE = z.object({
  id,
  text: z.string({ error: 'This row has no "text".' }),
  references: z
    .array(z.string(), { error: 'This row has no list of "references".' })
    .min(1, 'This row has no "references".'),
  target: z.string().nullish(),
});
const OUTPUT = z.object({ id, system: id, output: z.string({ error: 'This row has no "output".' }) });
type Row = z.infer<typeof CASE> & { source: string; output: string };

async function outputsIn(path: string): Promise<z.infer<typeof OUTPUT>[]> {
  const text = await readText(path);
  if (isBatch(path) || /^\s*\{"/.test(text)) return parseLines(text, OUTPUT);
  return text
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((output) => ({ output }));
}

/** By id where both sides have one, and otherwise in order. */
function paired(cases: z.infer<typeof CASE>[], outputs: z.infer<typeof OUTPUT>[]): Row[] {
  const byId =
    [...cases, ...outputs].every((row) => row.id !== undefined) && new Map(cases.map((row) => [row.id, row]));
  if (!byId && outputs.length !== cases.length)
    throw new Problem(
      `There are ${plural(outputs.length, "output")} for ${plural(cases.length, "text")}, and no ids to match them by.`,
    );
  if (byId && (byId.size < cases.length || new Set(outputs.map((row) => row.id)).size < outputs.length))
    throw new Problem('An id occurs twice. Give each row its own id, and each system its own "system".');
  return outputs.map(({ id, output }, i) => {
    const row = byId ? byId.get(id) : cases[i];
    if (!row) throw new Problem(`The dataset has no row with the id "${id}".`);
    return { ...row, source: row.text, output };
  });
}

/** Level error is the root mean square distance from each row's target, in whole levels or grades. */
async function modelMetrics(scorer: Scorer, system: string, rows: Row[]) {
  const [errors, meanings]: number[][] = [[], []];
  for (const { source, output, target } of rows) {
    showProgress(`${system}: row ${meanings.length + 1} of ${rows.length}`, null);
    meanings.push(await scorer.similarity(source, output));
    const wanted = target && output.trim() && parseTarget(target);
    if (wanted) errors.push(Math.round(excess((await measureLevel(scorer, output, [], wanted)).level, wanted)) ** 2);
  }
  clearProgress();
  return { levelError: errors.length ? Math.sqrt(mean(errors)) : null, meaning: mean(meanings) };
}

const HEADINGS = {
  rows: "Rows",
  sari: "SARI",
  add: "Add",
  keep: "Keep",
  delete: "Delete",
  bleu: "BLEU",
  fleschKincaid: "FKGL",
  compression: "Compression",
  levenshtein: "Levenshtein",
  lexicalComplexity: "Lexical",
  levelError: "Level error",
  meaning: "Meaning",
};
export type EvalReport = { system: string } & Record<keyof typeof HEADINGS, number | null>;

function table(reports: EvalReport[]): string {
  const keys = Object.keys(HEADINGS) as (keyof typeof HEADINGS)[];
  const digits = (key: string): number => (key === "rows" ? 0 : key === "sari" ? 4 : 2);
  const lines = [
    ["System", ...Object.values(HEADINGS)],
    ...reports.map((report) => [report.system, ...keys.map((key) => report[key]?.toFixed(digits(key)) ?? "-")]),
  ];
  const width = (i: number): number => Math.max(...lines.map((cells) => cells[i].length));
  return lines
    .map((cells) => cells.map((cell, i) => (i ? cell.padStart(width(i)) : cell.padEnd(width(i)))).join("  "))
    .join("\n");
}

export async function evalCommand(
  dataset: string,
  outputs: string,
  options: { json?: boolean; models: boolean },
): Promise<void> {
  const cases = await readText(dataset)
    .then((text) => parseLines(text, CASE))
    .catch(about(dataset));
  const all = await outputsIn(outputs).catch(about(outputs));
  if (!all.length) throw new Problem(`${outputs} has no outputs.`);
  await using scorer = childScorer();
  const reports: EvalReport[] = [];
  for (const [system, own] of Map.groupBy(all, (row) => row.system ?? outputs)) {
    const rows = paired(cases, own);
    if (rows.length < cases.length) console.error(`${system} covers ${rows.length} of the ${cases.length} rows.`);
    const measured = options.models ? await modelMetrics(scorer, system, rows) : { levelError: null, meaning: null };
    const values = Object.entries({ rows: rows.length, ...textMetrics(rows), ...measured });
    const rounded = values.map(([key, value]) => [key, Number.isFinite(value) ? round(Number(value), 4) : null]);
    reports.push({ system, ...Object.fromEntries(rounded) });
    if (options.json) printJson(reports.at(-1));
  }
  if (!options.json) console.log(table(reports));
}
