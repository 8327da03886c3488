import { expect, onTestFinished } from "vitest";
import type { Api } from "../../src/core/api.ts";
import { startEngine } from "../../src/main/engine/engine.ts";
import { scratch } from "../helpers.ts";

/** A real engine, until the test ends or `stop` is called. */
export async function start(folder = scratch()) {
  const engine = await startEngine(folder);
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= engine[Symbol.asyncDispose]();
    return stopped;
  };
  onTestFinished(stop);
  const { api } = engine;
  const idle = () => expect.poll(() => api.listJobs(), { timeout: 150_000 }).toEqual([]);
  return {
    folder,
    api,
    stop,
    idle,
    add: (text: string) => api.importDocument({ name: "a.md", base64: Buffer.from(text).toString("base64") }),
    titles: async (query: Parameters<Api["listDocuments"]>[0] = {}) =>
      (await api.listDocuments(query)).documents.map(({ title }) => title),
    textOf: async (version: Omit<Parameters<Api["exportVersion"]>[0], "format">) =>
      Buffer.from(await api.exportVersion({ ...version, format: "txt" }), "base64")
        .toString()
        .trim(),
  };
}
