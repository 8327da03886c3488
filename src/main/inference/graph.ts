import { availableParallelism } from "node:os";
import ort, { type InferenceSession, type Tensor } from "onnxruntime-node";
import type { Pieces } from "../../core/levels/encoding.ts";
import { resource } from "../paths.ts";
import { loadPieces } from "./tokenizer.ts";

// Unless told this before its first session, ONNX Runtime reports to Microsoft.
process.env.ORT_DISABLE_TELEMETRY = "1";

export type Tensors = Record<string, Tensor>;

/** An ONNX graph in resources/. It loads on first use. */
export function graph(...path: string[]): (inputs: Tensors) => Promise<Tensors> {
  let session: Promise<InferenceSession> | undefined;
  return async (inputs) => {
    session ??= ort.InferenceSession.create(resource(...path), {
      // An arena grows by doubling, and Electron kills a process that asks for 2 GiB at once.
      enableCpuMemArena: false,
      intraOpNumThreads: Math.min(4, availableParallelism()),
      // Threads that go on spinning after a run would take the cores from the language model.
      extra: { session: { force_spinning_stop: "1" } },
      logSeverityLevel: 3,
    });
    return (await session).run(inputs);
  };
}

/** A tokenizer in resources/. It loads on first use. */
export function pieces(...path: string[]): Pieces {
  let loaded: Pieces | undefined;
  return (word) => {
    loaded ??= loadPieces(resource(...path));
    return loaded(word);
  };
}

export const integers = (values: number[], dims = [1, values.length]): Tensor =>
  new ort.Tensor("int64", BigInt64Array.from(values, BigInt), dims);
