import { copyFileSync, truncateSync } from "node:fs";
import { totalmem } from "node:os";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { LocalWriters } from "../../src/main/inference/writer-client.ts";
import { childrenOf, megabytesOf, scratch } from "../helpers.ts";

const copy = (input: string, seeds = [1], temperature = 0) => ({
  system: "Repeat the user's word.",
  examples: ["river", "table", "green"].map((word): [string, string] => [word, word]),
  input,
  maxTokens: 12,
  temperature,
  seeds,
});
const long = {
  ...copy("Tell a very long story about the sea.", [1, 2, 3, 4, 5, 6, 7, 8], 1),
  examples: [],
  system: "Write at length.",
  maxTokens: 800,
};

const writerPids = () => childrenOf(process.pid, "writer.js");

test("more prompts than sequences each get their own replies", async () => {
  await using local = new LocalWriters();
  const words = ["apple", "window", "music", "garden", "yellow", "horse"];
  const replies = await local.writer("test", inject("model")).write(words.map((word) => copy(word, [1, 2])));
  expect(replies.map((pair) => pair.map(({ text, finished }) => finished && text.trim().toLowerCase()))).toEqual(
    words.map((word) => [word, word]),
  );
});

test("seeds give different replies, and the same ones again", async () => {
  await using local = new LocalWriters();
  const write = async () =>
    (await local.writer("test", inject("model")).write([{ ...long, maxTokens: 20 }]))[0].map(({ text }) => text);
  const first = await write();
  expect(new Set(first).size).toBeGreaterThan(4);
  await local.stop();
  expect(await write()).toEqual(first);
});

test.skipIf(process.platform === "win32")(
  "one crash is survived, two are explained, and cancelling ends the process",
  async () => {
    await using local = new LocalWriters();
    const writer = local.writer("test", inject("model"));
    const killed = new Set<number>();
    async function kill(): Promise<void> {
      const fresh = () => writerPids().filter((pid) => !killed.has(pid));
      await expect.poll(fresh).toHaveLength(1);
      const [pid] = fresh();
      killed.add(pid);
      process.kill(pid, "SIGKILL");
    }
    const [survived] = await Promise.all([writer.write([copy("apple")]), kill()]);
    expect(survived[0][0].text).toMatch(/apple/i);
    await Promise.all([expect(writer.write([long])).rejects.toThrow(/stopped unexpectedly.*safe/), kill().then(kill)]);

    await expect(writer.write([long], AbortSignal.timeout(1500))).rejects.toThrow(/timeout/);
    expect(writerPids()).toEqual([]);
  },
);

test.skipIf(process.platform === "win32")("a process that hangs is replaced, and an idle one is ended", async () => {
  await using local = new LocalWriters({ silenceMs: 8000, idleMs: 1000 });
  const writer = local.writer("test", inject("model"));
  await writer.write([copy("apple")]);
  process.kill(writerPids()[0], "SIGSTOP");
  expect((await writer.write([copy("horse")]))[0][0].text).toMatch(/horse/i);
  await expect.poll(writerPids).toEqual([]);
});

test.skipIf(process.platform === "win32")("a model that is larger than the memory is refused", async () => {
  await using local = new LocalWriters();
  const path = join(scratch(), "huge.gguf");
  copyFileSync(inject("model"), path);
  truncateSync(path, 8 * totalmem());
  await expect(local.writer("huge", path).write([copy("apple")])).rejects.toThrow(
    /does not fit in this computer's memory/,
  );
});

test.skipIf(process.platform === "win32")("memory is flat over 200 replies", async () => {
  await using local = new LocalWriters();
  const sizes = [];
  for (let i = 0; i < 200; i++) {
    await local.writer("test", inject("model")).write([{ ...copy(`word ${i}`), maxTokens: 3 }]);
    if (i === 40 || i === 199) sizes.push(megabytesOf(writerPids()[0]));
  }
  expect(sizes[1]).toBeLessThan(sizes[0] * 1.1);
});

test("sequences that are refilled in mid-batch never get each other's tokens", async () => {
  await using local = new LocalWriters();
  const counting = (from: number, length: number) => Array.from({ length }, (_, i) => from + i).join(", ");
  const starts = Array.from({ length: 40 }, (_, i) => 100 + 20 * i);
  const prompts = starts.map((from, i) => ({
    ...copy(counting(from, 3)),
    examples: [310, 520, 740].map((first): [string, string] => [counting(first, 3), counting(first, 3)]),
    maxTokens: 3 + (i % 11),
  }));
  const replies = await local.writer("test", inject("model")).write(prompts);
  expect(replies.map(([{ text }]) => text)).toEqual(prompts.map(({ input, maxTokens }) => input.slice(0, maxTokens)));
});
