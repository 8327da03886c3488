/** The built-in rewriter's speed, beside the same weights in PyTorch. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { decode } from "../src/core/controlled/decode.ts";
import { DEFAULT_DIALS } from "../src/core/controlled/settings.ts";
import type { RewriterNetwork } from "../src/core/ports.ts";
import { sentencesOf } from "../src/core/text/sentence.ts";
import { rewriterNetwork } from "../src/main/inference/rewriter.ts";
import { ROOT } from "../src/main/paths.ts";
import { row, seconds } from "./harness.ts";
import { paragraphsOf } from "./texts.ts";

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
