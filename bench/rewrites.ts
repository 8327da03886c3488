/** Rewrites of `tsar` dev, beside the one-prompt baseline, the human rewrites and the best runs of the shared task. */
import { join } from "node:path";
import { FORMULAS } from "../src/core/metrics/formulas.ts";
import { sari } from "../src/core/metrics/sari.ts";
import { best, mean } from "../src/core/numbers.ts";
import { paragraphPrompt } from "../src/core/simplify/prompts.ts";
import type { AssessReport } from "../src/main/cli/assess.ts";
import type { CompareReport } from "../src/main/cli/compare.ts";
import type { SimplifyReport } from "../src/main/cli/simplify.ts";
import { serverWriter } from "../src/main/inference/server.ts";
import { readRows, type Tsar, writeRows } from "../training/rows.ts";
import { batch, row, seconds, share, WORK } from "./harness.ts";
import { startLlamaServer } from "./llama-server.ts";
import { isFlagged } from "./meaning.ts";
import { tsarRows } from "./texts.ts";

export interface RewriteSettings {
  model: string;
  server?: string;
  rows: number;
  thorough: number;
}

/** Three examples as chat turns, one greedy reply, with the prefix cached: all rows of one level run together. */
async function onePrompt(rows: Tsar[], binary: string, model: string): Promise<{ outputs: string[]; time: number }> {
  await using server = await startLlamaServer(binary, model, 1);
  const writer = serverWriter({ address: server.address, model: "", key: "" });
  const ask = async ({ target, text }: Tsar): Promise<string> =>
    (
      await writer.write([{ ...paragraphPrompt("examples", target, text), temperature: 0, seeds: [0] }])
    )[0][0].text.trim();
  const outputs: string[] = [];
  let time = 0;
  for (const group of Map.groupBy(rows, ({ target }) => target).values()) {
    await ask({ ...group[0], text: "Hello." });
    for (const entry of group) time += await seconds(async () => (outputs[rows.indexOf(entry)] = await ask(entry)));
  }
  return { outputs, time: time / rows.length };
}

export async function rewrites(data: string, { model, server, ...counts }: RewriteSettings): Promise<void> {
  const rows = tsarRows(data, counts.rows);
  const sariOf = (outputs: string[]): number =>
    sari(outputs.map((output, i) => ({ source: rows[i].text, output, references: rows[i].references }))).sari;
  const kept: object[] = [];

  function report(system: string, outputs: string[], time?: number): void {
    const levels = batch<AssessReport>(
      "assess",
      outputs.map((text) => ({ text })),
      "--no-phrases",
    );
    const checks = batch<CompareReport>(
      "compare",
      outputs.map((output, i) => ({ text: rows[i].text, output })),
    );
    row(
      `${system} (${outputs.length})`,
      share(levels.map(({ cefr }, i) => cefr === rows[i].target)),
      share(levels.map(({ cefr }, i) => !!cefr && cefr <= rows[i].target)),
      checks.filter(({ flags }) => flags.some(({ kind }) => ["number", "name", "quotation"].includes(kind))).length,
      share(checks.map(isFlagged)),
      sariOf(outputs).toFixed(1),
      mean(levels.map(({ counts }) => FORMULAS.daleChall(counts))).toFixed(1),
      time ? time.toFixed(1) : "",
    );
    kept.push(...outputs.map((output, i) => ({ system, id: rows[i].id, output })));
    writeRows(join(WORK, "rewrites.jsonl"), kept);
  }

  row(
    "System (rows)",
    "At the target",
    "At or below",
    "Number, name or quotation flags",
    "Any flag",
    "SARI",
    "Dale-Chall",
    "Seconds a paragraph",
  );
  report(
    "The source",
    rows.map(({ text }) => text),
  );
  report(
    "Human rewrites",
    rows.map(({ references }) => references[0]),
  );
  const runs = [
    ...Map.groupBy(
      readRows<{ system: string; id: string; output: string }>(`${data}/simplify/tsar-systems.dev.jsonl`),
      ({ system }) => system,
    ),
  ].map(([system, outputs]) => ({
    system,
    outputs: rows.map(({ id }) => outputs.find((output) => output.id === id)?.output ?? ""),
  }));
  for (const run of new Set([
    best(runs, ({ outputs }) => sariOf(outputs)),
    ...runs.filter(({ system }) => /uol.*3/i.test(system)),
  ]))
    report(run.system, run.outputs);
  if (server) {
    const { outputs, time } = await onePrompt(rows, server, model);
    report("One prompt", outputs, time);
  }
  for (const [effort, count] of [
    ["quick", rows.length],
    ["standard", rows.length],
    ["thorough", counts.thorough],
  ] as const) {
    if (!count) continue;
    const results = batch<SimplifyReport>("simplify", rows.slice(0, count), "--effort", effort, "--model", model);
    report(
      `Rungs, ${effort}`,
      results.map(({ output }) => output),
      mean(results.map((result) => result.seconds)),
    );
  }
}
