import { mkdtempSync, rmSync, statSync } from "node:fs";
import { availableParallelism, totalmem } from "node:os";
import { basename, join } from "node:path";
import {
  GgmlType,
  getLlama,
  InsufficientMemoryError,
  type Llama,
  LlamaLogLevel,
  type LlamaModel,
} from "node-llama-cpp";
import type { Prompt, Reply } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import { writeBatch } from "./batch.ts";
import { chatFormat } from "./chat.ts";
import { Prefill } from "./prefill.ts";

/** For each sequence: the longest prompt, a long passage and its rewrite. */
const CONTEXT_SIZE = 768;
const MOST_SEQUENCES = 8;
/** Electron kills a process that makes one allocation near 2 GiB. */
const MOST_CACHE_BYTES = 2 ** 30;
/** Only the keys get eight bits. Eight-bit values would need flash attention, which not every GPU has. */
const KEY_TYPE = GgmlType.Q8_0;

export interface LoadedModel {
  write(prompts: Prompt[], onStep: () => void): Promise<Reply[][]>;
  dispose(): Promise<void>;
}

/** llama.cpp, on the best GPU that it finds unless told not to. It never downloads or compiles anything. */
export const startLlama = (gpu: boolean): Promise<Llama> =>
  getLlama({
    gpu: gpu && "auto",
    build: "never",
    maxThreads: availableParallelism(),
    skipDownload: true,
    progressLogs: false,
    logLevel: LlamaLogLevel.error,
  });

async function createContext(model: LlamaModel) {
  const { cpuRam, gpuVram } = await model.fileInsights.estimateContextResourceRequirementsV2({
    contextSize: CONTEXT_SIZE,
    modelGpuLayers: model.gpuLayers,
    batchSize: 1,
    kvCacheKeyType: KEY_TYPE,
  });
  const sequences = Math.max(1, Math.min(MOST_SEQUENCES, Math.floor(MOST_CACHE_BYTES / (cpuRam + gpuVram))));
  return model.createContext({
    sequences,
    contextSize: CONTEXT_SIZE,
    threads: Math.min(model.llama.cpuMathCores, availableParallelism()),
    experimentalKvCacheKeyType: KEY_TYPE,
  });
}

/** `scratch` is a folder for saved prompt states. */
export async function loadModel(llama: Llama, path: string, scratch: string): Promise<LoadedModel> {
  const failed = (error: unknown): never => {
    throw new Problem(
      error instanceof InsufficientMemoryError
        ? `${basename(path)} does not fit in this computer's memory. Close other programs, or choose a smaller model.`
        : `${basename(path)} could not be loaded. It may be damaged, too large, or not a chat model. Download it again, or choose another.`,
      { cause: error },
    );
  };
  // llama.cpp would map such a file all the same, and read it from the disk for every word.
  if (statSync(path).size > totalmem() + (await llama.getVramState()).total) failed(new InsufficientMemoryError());
  const model = await llama.loadModel({ modelPath: path }).catch(failed);
  const context = await createContext(model).catch(async (error) => {
    await model.dispose();
    return failed(error);
  });
  const sequences = Array.from({ length: context.totalSequences }, () =>
    context.getSequence({ checkpoints: { interval: false } }),
  );
  const folder = mkdtempSync(join(scratch, "model-"));
  const prefill = new Prefill(folder);
  const format = chatFormat(model);
  return {
    async write(prompts, onStep) {
      const draws = prompts.map((prompt) => {
        if (!prompt.seeds.length) return [];
        const tokenized = format(prompt);
        return prompt.seeds.map((seed) => ({ prompt, tokenized, seed }));
      });
      const possible = draws.flat().filter((draw) => draw.tokenized.tokens.length < context.contextSize - 8);
      const replies = await writeBatch(sequences, prefill, possible, onStep);
      return draws.map((own) =>
        own.map((draw) => replies[possible.indexOf(draw)] ?? { text: "", finished: false, tokens: 0 }),
      );
    },
    async dispose() {
      await model.dispose();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
