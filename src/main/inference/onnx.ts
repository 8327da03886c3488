import { LRUCache } from "lru-cache";
import ort, { type Tensor } from "onnxruntime-node";
import { type Encoding, FEATURES } from "../../core/levels/encoding.ts";
import type { LevelNetwork, MeaningNetwork } from "../../core/ports.ts";
import { graph, integers, pieces, type Tensors } from "./graph.ts";

/** A graph whose outputs are wanted as plain values. */
function scoring(...path: string[]): (inputs: Tensors) => Promise<Record<string, Float32Array>> {
  const run = graph(...path);
  return async (inputs) =>
    Object.fromEntries(Object.entries(await run(inputs)).map(([name, tensor]) => [name, tensor.data as Float32Array]));
}

const WIDTH = 384;

const rows = (values: Float32Array | number[], width: number, batch = 1): Tensor =>
  new ort.Tensor("float32", values instanceof Float32Array ? values : Float32Array.from(values), [
    batch,
    values.length / width / batch,
    width,
  ]);

/** Sentences go through one at a time: there is no padding to waste, and no score depends on its neighbours. */
export function levelNetwork(): LevelNetwork {
  const [embeddings, sentences, passages, gradient] = ["embeddings", "sentences", "passages", "gradient"].map((name) =>
    scoring("levels", `${name}.onnx`),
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
  const model = scoring("meaning", "model.onnx");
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
