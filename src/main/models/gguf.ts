import { open } from "node:fs/promises";
import { basename } from "node:path";
import { gguf } from "@huggingface/gguf";
import { LRUCache } from "lru-cache";

/** Files whose headers have been read and found whole, by path, size and time. Reading one takes a noticeable moment. */
const whole = new LRUCache<string, true>({ max: 100 });

/** The header gives where each tensor starts. The last one's length follows from another of its type. */
async function isWhole(path: string, size: number): Promise<boolean> {
  const { tensorInfos, tensorDataOffset } = await gguf(path, { allowLocalFile: true });
  const tensors = tensorInfos
    .map(({ offset, shape, dtype }) => ({
      start: Number(offset),
      dtype,
      values: Number(shape.reduce((a, b) => a * b, 1n)),
    }))
    .sort((a, b) => a.start - b.start);
  const last = tensors[tensors.length - 1];
  // The gap to the next tensor includes less than 32 bytes of padding.
  const bytesPerValue = tensors
    .slice(0, -1)
    .map(({ start, dtype, values }, i) => (dtype === last.dtype ? (tensors[i + 1].start - start - 31) / values : 0));
  return Number(tensorDataOffset) + last.start + Math.max(1, last.values * Math.max(...bytesPerValue)) <= size;
}

/** Why a file cannot be used as a model, and what to do. Undefined if it is a whole GGUF file. */
export async function modelProblem(path: string): Promise<string | undefined> {
  const name = basename(path);
  await using file = await open(path).catch(() => undefined);
  if (!file)
    return `The model file ${path} is missing or cannot be read. Put it back, or add or download the model again.`;
  const stats = await file.stat();
  const key = `${path} ${stats.size} ${stats.mtimeMs}`;
  if (whole.has(key)) return undefined;
  if (!stats.isFile() || (await file.read(Buffer.alloc(4), 0, 4, 0)).buffer.toString() !== "GGUF")
    return `${name} is not a GGUF model. Choose a file that ends in .gguf, or download a model.`;
  if (!(await isWhole(path, stats.size).catch(() => false)))
    return `${name} is incomplete: part of the file is missing. Download or copy it again.`;
  whole.set(key, true);
  return undefined;
}
