import ort, { type Tensor } from "onnxruntime-node";
import type { RewriterNetwork } from "../../core/ports.ts";
import { graph, integers, pieces, type Tensors } from "./graph.ts";

const CACHES = Array.from({ length: 16 }, (_, i) => i);
const [HEADS, HEAD_WIDTH] = [6, 64];

function table(rows: number[][]): Tensor {
  const width = Math.max(...rows.map((row) => row.length));
  const padded = rows.flatMap((row) => [...row, ...Array(width - row.length).fill(0)]);
  return integers(padded, [rows.length, width]);
}

function pick({ data, dims: [count, ...rest] }: Tensor, rows: number[]): Tensor {
  const size = data.length / count;
  const picked = new Float32Array(rows.length * size);
  for (const [i, row] of rows.entries())
    picked.set((data as Float32Array).subarray(row * size, (row + 1) * size), i * size);
  return new ort.Tensor("float32", picked, [rows.length, ...rest]);
}

/** The encoder runs once for a batch, and the decoder keeps its keys and values from step to step. */
export function rewriterNetwork(): RewriterNetwork {
  const [encoder, decoder] = ["encoder", "decoder"].map((name) => graph("rewriter", `${name}.onnx`));
  return {
    pieces: pieces("rewriter", "tokenizer.json"),
    async begin(ids, settings, allowed) {
      const dials = new ort.Tensor("float32", Float32Array.from(settings.flat()), [ids.length, settings[0].length]);
      const { inputs, outputs, ...source } = await encoder({
        ids: table(ids),
        dials,
        allowed: integers(allowed, [allowed.length]),
      });
      const empty = new ort.Tensor("float32", new Float32Array(), [ids.length, HEADS, 0, HEAD_WIDTH]);
      let byRow: Tensors = { dials, ...source, ...Object.fromEntries(CACHES.map((i) => [`past${i}`, empty])) };
      return {
        async step(written, places) {
          const result = await decoder({ written: table(written), places: table(places), inputs, outputs, ...byRow });
          for (const i of CACHES) byRow[`past${i}`] = result[`cache${i}`];
          return result.logits.data as Float32Array;
        },
        keep(rows) {
          byRow = Object.fromEntries(Object.entries(byRow).map(([name, tensor]) => [name, pick(tensor, rows)]));
        },
      };
    },
  };
}
