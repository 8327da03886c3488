import { GGMLQuantizationType as Type } from "@huggingface/gguf";

export type Quantisation = Type.F32 | Type.Q8_0 | Type.Q4_0;

const BLOCK = 32;
const BLOCK_BYTES: Record<Quantisation, number> = {
  [Type.F32]: 4 * BLOCK,
  [Type.Q8_0]: 2 + BLOCK,
  [Type.Q4_0]: 2 + BLOCK / 2,
};

export const bytesFor = (values: number, type: Quantisation): number => (values / BLOCK) * BLOCK_BYTES[type];

/** The arithmetic of llama.cpp's reference quantisers, in single precision. Only a value that lies on a tie can differ. */
export function quantise(values: Float32Array, type: Quantisation): Uint8Array {
  if (type === Type.F32) return new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const bytes = new Uint8Array(bytesFor(values.length, type));
  const view = new DataView(bytes.buffer);
  const { abs, fround, min, round, sign, trunc } = Math;
  for (let from = 0, at = 0; from < values.length; from += BLOCK, at += BLOCK_BYTES[type]) {
    let peak = 0;
    for (let i = from; i < from + BLOCK; i++) if (abs(values[i]) > abs(peak)) peak = values[i];
    const scale = fround(type === Type.Q8_0 ? abs(peak) / 127 : peak / -8);
    const inverse = scale && fround(1 / scale);
    view.setFloat16(at, scale, true);
    if (type === Type.Q8_0) {
      for (let i = 0; i < BLOCK; i++)
        bytes[at + 2 + i] = sign(values[from + i]) * round(abs(fround(values[from + i] * inverse)));
    } else {
      for (let i = 0; i < BLOCK; i++)
        bytes[at + 2 + (i % 16)] |= min(15, trunc(fround(values[from + i] * inverse + 8.5))) << (i < 16 ? 0 : 4);
    }
  }
  return bytes;
}
