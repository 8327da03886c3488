import { availableParallelism } from "node:os";
import { LRUCache } from "lru-cache";
import ort, { type InferenceSession, type Tensor } from "onnxruntime-node";
import { type Encoding, FEATURES, type Pieces } from "../../core/levels/encoding.ts";
import type { LevelNetwork, MeaningNetwork } from "../../core/ports.ts";
import { resource } from "../paths.ts";
import { loadPieces } from "./tokenizer.ts";

type Graph = (inputs: Record<string, Tensor>) => Promise<Record<string, Float32Array>>;

/** Loads on first use. */
function graph(...path: string[]): Graph {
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
    const outputs = await (await session).run(inputs);
    return Object.fromEntries(Object.entries(outputs).map(([name, tensor]) => [name, tensor.data as Float32Array]));
  };
}

function pieces(...path: string[]): Pieces {
  let loaded: Pieces | undefined;
  return (word) => {
    loaded ??= loadPieces(resource(...path));
    return loaded(word);
  };
}

const WIDTH = 384;

const integers = (values: number[]): Tensor =>
  new ort.Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);

const rows = (values: Float32Array | number[], width: number, batch = 1): Tensor =>
  new ort.Tensor("float32", values instanceof Float32Array ? values : Float32Array.from(values), [
    batch,
    values.length / width / batch,
    width,
  ]);

/** Sentences go through one at a time: there is no padding to waste, and no score depends on its neighbours. */
export function levelNetwork(): LevelNetwork {
  const [embeddings, sentences, passages, gradient] = ["embeddings", "sentences", "passages", "gradient"].map((name) =>
    graph("levels", `${name}.onnx`),
  );
  const embed: LevelNetwork["embed"] = async ({ ids, features }) =>
    (await embeddings({ ids: integers(ids), features: rows(features.flat(), FEATURES) })).embeddings;
  const inputsFor = async (encoding: Encoding) => ({
    embeddings: rows(await embed(encoding), WIDTH),
    features: rows(encoding.features.flat(), FEATURES),
  });
  return {
    pieces: pieces("levels", "tokenizer.json"),
    embed,
    async read(encoding) {
      const { vector, levels, hardness } = await sentences(await inputsFor(encoding));
      return { vector: [...vector], levels, hardness };
    },
    readPassage: async (encoding) => [...(await passages(await inputsFor(encoding))).vector],
    async gradients(points, count) {
      const { scores, gradients } = await gradient({ points: rows(points, WIDTH, count) });
      return { scores, gradients };
    },
  };
}

export function meaningNetwork(): MeaningNetwork {
  const model = graph("meaning", "model.onnx");
  // Candidates share sentences, and a chosen sentence is checked again in its paragraph.
  const judged = new LRUCache<string, Awaited<ReturnType<MeaningNetwork["judge"]>>>({ max: 5000 });
  return {
    pieces: pieces("meaning", "tokenizer.json"),
    async judge({ ids, marks }) {
      const key = `${ids} ${marks}`;
      const { verdict, faults } = judged.get(key) ?? (await model({ ids: integers(ids), marks: integers(marks) }));
      judged.set(key, { verdict, faults });
      return { verdict, faults };
    },
  };
}
