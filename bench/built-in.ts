/** The built-in rewriter: SARI, its dials, and its speed beside the same weights in PyTorch. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { decode } from "../src/core/controlled/decode.ts";
import { measureDials } from "../src/core/controlled/dials.ts";
import { DEFAULT_DIALS, DIAL_RANGES, type Dials } from "../src/core/controlled/settings.ts";
import { sari } from "../src/core/metrics/sari.ts";
import { mean } from "../src/core/numbers.ts";
import type { RewriterNetwork } from "../src/core/ports.ts";
import { sentencesOf } from "../src/core/text/sentence.ts";
import type { SimplifyReport } from "../src/main/cli/simplify.ts";
import { rewriterNetwork } from "../src/main/inference/rewriter.ts";
import { ROOT } from "../src/main/paths.ts";
import { readRows, type Tsar, writeRows } from "../training/rows.ts";
import { batch, pearson, row, seconds, share, WORK } from "./harness.ts";
import { paragraphsOf } from "./texts.ts";

const MOST_ROWS = 360;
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
  const tsar = read("tsar.dev")
    .sort((a, b) => a.id.localeCompare(b.id))
    .slice(0, 40);
  const sets = {
    "tsar, to its targets": tsar,
    "asset test": read("asset.test"),
    plaba: read("plaba.dev"),
    cochrane: read("cochrane.dev"),
  };
  row("Set", "Rows", "SARI", "Copying", "Rows changed", "At the target");
  for (const [name, all] of Object.entries(sets)) {
    const rows = all.filter((_, i) => i % Math.ceil(all.length / MOST_ROWS) === 0);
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

  console.log();
  row("Dial", "Mean of its measure, from lowest to highest", "Spearman of the means", "Of single sentences");
  const texts = tsar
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
        .map((dials) => dials[name]),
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

/** The network in PyTorch, driven by the same decoding. `spent` is the time inside PyTorch alone. */
function inPyTorch(python: string): RewriterNetwork & { spent: number } & AsyncDisposable {
  const child = spawn(python, ["training/rewriter/serve.py", ".cache/rewriter", "resources/rewriter/tokenizer.json"], {
    cwd: ROOT,
    env: { ...process.env, PYTHONPATH: "training" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const send = (call: object): boolean => child.stdin.write(`${JSON.stringify(call)}\n`);
  const network: ReturnType<typeof inPyTorch> = {
    spent: 0,
    pieces: rewriterNetwork().pieces,
    async begin(ids, dials, allowed) {
      send({ ids, dials, allowed });
      return {
        keep: (rows) => void send({ rows }),
        async step(written, places) {
          send({ written, places });
          const [spent, logits] = String((await lines.next()).value).split(" ");
          network.spent += Number(spent);
          return new Float32Array(new Uint8Array(Buffer.from(logits, "base64")).buffer);
        },
      };
    },
    [Symbol.asyncDispose]: async () => void (await Promise.all([once(child, "exit"), child.stdin.end()])),
  };
  return network;
}

export async function decoding(data?: string, python?: string): Promise<void> {
  const orders = paragraphsOf(data)
    .slice(0, 60)
    .flatMap(sentencesOf)
    .slice(0, 96)
    .map((sentence) => ({ sentence, dials: DEFAULT_DIALS }));
  const own = rewriterNetwork();
  await decode(own, orders.slice(0, 12));
  const time = await seconds(() => decode(own, orders));
  const report = (name: string, taken: number): void =>
    row(name, (orders.length / taken).toFixed(1), (taken / time).toFixed(2));
  row("Decoding", "Sentences a second", "Rungs against it");
  report("Rungs", time);
  report("Without guessing ahead", await seconds(() => decode(own, orders, 0)));
  if (!python) return;
  await using peer = inPyTorch(python);
  await decode(peer, orders.slice(0, 2));
  for (const [name, guessed] of [
    ["PyTorch, the same decoding", undefined],
    ["PyTorch, without guessing ahead", 0],
  ] as const) {
    peer.spent = 0;
    await decode(peer, orders, guessed);
    report(name, peer.spent);
  }
}
