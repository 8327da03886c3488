import { join } from "node:path";
import { measureDials } from "../src/core/controlled/dials.ts";
import { DIAL_RANGES, type Dials } from "../src/core/controlled/settings.ts";
import { sari } from "../src/core/metrics/sari.ts";
import { mean } from "../src/core/numbers.ts";
import { sentencesOf } from "../src/core/text/sentence.ts";
import type { SimplifyReport } from "../src/main/cli/simplify.ts";
import { readRows, type Tsar, writeRows } from "../training/rows.ts";
import { batch, pearson, row, share, WORK } from "./harness.ts";
import { tsarRows } from "./texts.ts";

const MOST_ROWS = 200;
const STEPS = 5;
const TOKENS = { W: "words", L: "likeness", WR: "rarity", DTD: "depth" } as const;

const rewrite = (rows: object[], ...options: string[]) =>
  batch<SimplifyReport>("simplify", rows, "--method", "controlled", ...options);

const ranks = (values: number[]): number[] =>
  values.map(
    (value) => values.filter((other) => other < value).length + values.filter((other) => other === value).length / 2,
  );

export function builtIn(data: string): void {
  const read = (name: string) => readRows<Tsar>(`${data}/simplify/${name}.jsonl`);
  const tsar = tsarRows(data, 40);
  const sets = {
    "tsar, to its targets": tsar,
    "asset test": read("asset.test"),
    plaba: read("plaba.dev"),
    cochrane: read("cochrane.dev"),
  };
  row("Set", "Rows", "SARI", "Copying", "Rows changed", "At the target");
  for (const [name, all] of Object.entries(sets)) {
    const rows = all.filter((_, i) => name.startsWith("asset") || i % Math.ceil(all.length / MOST_ROWS) === 0);
    const results = rewrite(rows);
    const score = (outputs: string[]): string =>
      sari(rows.map(({ text, references }, i) => ({ source: text, output: outputs[i], references }))).sari.toFixed(1);
    const changed = share(results.map(({ output }, i) => output !== rows[i].text));
    const reached = all === tsar ? share(results.map(({ cefr, target }) => cefr === target)) : "";
    row(
      name,
      rows.length,
      score(results.map(({ output }) => output)),
      score(rows.map(({ text }) => text)),
      changed,
      reached,
    );
    if (all === tsar) writeRows(join(WORK, "built-in.jsonl"), results);
  }
}

export function dials(data: string): void {
  row("Dial", "Mean of its measure, from lowest to highest", "Spearman of the means", "Of single sentences");
  const texts = tsarRows(data, 40)
    .flatMap(({ text }) => sentencesOf(text))
    .filter(({ length }) => length > 110)
    .slice(0, 30);
  for (const [token, name] of Object.entries(TOKENS)) {
    const [low, high] = DIAL_RANGES[name];
    const values = Array.from({ length: STEPS }, (_, i) => Number((low + ((high - low) * i) / (STEPS - 1)).toFixed(2)));
    const measured = values.map((value) =>
      rewrite(
        texts.map((text) => ({ text })),
        "--dial",
        `${token}=${value}`,
      )
        .map(({ output }, i): Dials => measureDials(texts[i], output))
        .map((own) => own[name]),
    );
    const singly = pearson(ranks(values.flatMap((value) => texts.map(() => value))), ranks(measured.flat()));
    row(
      token,
      measured.map((own) => mean(own).toFixed(2)).join(", "),
      pearson(ranks(values), ranks(measured.map(mean))),
      singly,
    );
  }
}
