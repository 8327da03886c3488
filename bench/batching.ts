/** Tokens a second for 8 candidates of one paragraph, beside llama.cpp's own server. */
import { sum } from "../src/core/numbers.ts";
import type { Writer } from "../src/core/ports.ts";
import { paragraphPrompt } from "../src/core/simplify/prompts.ts";
import { serverWriter } from "../src/main/inference/server.ts";
import { LocalWriters } from "../src/main/inference/writer-client.ts";
import { row, seconds } from "./harness.ts";
import { startLlamaServer } from "./llama-server.ts";
import { paragraphsOf } from "./texts.ts";

const SEEDS = [1, 2, 3, 4, 5, 6, 7, 8];

/** The shared start of the prompt is cached beforehand, and the paragraph is not. */
async function pace(writer: Writer, texts: string[], together: boolean): Promise<number> {
  async function write(text: string): Promise<number> {
    const prompt = { ...paragraphPrompt("examples", "B1", text), temperature: 0.7 };
    const counts: number[] = [];
    for (const seeds of together ? [SEEDS] : SEEDS.map((seed) => [seed]))
      counts.push(...(await writer.write([{ ...prompt, seeds }]))[0].map(({ tokens }) => tokens));
    return sum(counts);
  }
  await write("Hello.");
  let tokens = 0;
  const time = await seconds(async () => {
    for (const text of texts) tokens += await write(text);
  });
  return tokens / time;
}

export async function batching(data: string | undefined, model: string, binary?: string): Promise<void> {
  const texts = paragraphsOf(data)
    .filter(({ length }) => length > 350 && length < 500)
    .slice(0, 2);
  const local = new LocalWriters();
  const own = await pace(local.writer("", model), texts, true).finally(() => local.stop());
  row("8 candidates", "Tokens a second", "Rungs against it");
  row("Rungs", own.toFixed(0), "");
  for (const slots of binary ? [1, 8] : []) {
    await using server = await startLlamaServer(binary ?? "", model, slots);
    const theirs = await pace(serverWriter({ address: server.address, model: "", key: "" }), texts, slots > 1);
    row(slots > 1 ? "llama-server, 8 slots" : "llama-server, in turn", theirs.toFixed(0), (own / theirs).toFixed(2));
  }
}
