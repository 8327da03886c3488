/** Accuracy of the meaning check, through `rungs compare --json`, on the dev splits. */
import type { CompareReport } from "../src/main/cli/compare.ts";
import { readRows, type Tsar } from "../training/rows.ts";
import { batch, pearson, row, share } from "./harness.ts";

export const isFlagged = ({ flags }: CompareReport): boolean => flags.some(({ kind }) => kind !== "dropped");

export function meaning(data: string): void {
  row("Set", "Measure", "Rungs");
  const csmd = readRows<{ meaning: number }>(`${data}/meaning/csmd.dev.jsonl`);
  row(
    "csmd",
    "Pearson r of meaning",
    pearson(
      ...([batch<CompareReport>("compare", csmd), csmd].map((rows) => rows.map((entry) => entry.meaning)) as [
        number[],
        number[],
      ]),
    ),
  );

  const slips = readRows<{ wrong: boolean }>(`${data}/meaning/slips.dev.jsonl`);
  const flagged = batch<CompareReport>("compare", slips).map(isFlagged);
  row("slips", "wrong rewrites flagged", share(flagged.filter((_, i) => slips[i].wrong)));
  row("slips", "faithful rewrites flagged", share(flagged.filter((_, i) => !slips[i].wrong)));

  const human = readRows<Tsar>(`${data}/simplify/tsar.dev.jsonl`).map(({ text, references }) => ({
    text,
    output: references[0],
  }));
  row("tsar", "human rewrites flagged", share(batch<CompareReport>("compare", human).map(isFlagged)));
}
