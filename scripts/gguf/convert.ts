/** Turns a SmolLM2 checkpoint (Llama architecture, bfloat16 safetensors) into a GGUF file. */
import { open, rename } from "node:fs/promises";
import {
  buildGgufHeader,
  type GGUFTypedMetadata,
  GGMLQuantizationType as Type,
  GGUFValueType as Value,
} from "@huggingface/gguf";
import { bytesFor, type Quantisation, quantise } from "./quantise.ts";

export interface Checkpoint {
  name: string;
  weights: string;
  config: Record<string, number>;
  tokenizer: {
    model: { vocab: Record<string, number>; merges: (string | string[])[] };
    added_tokens: { id: number }[];
  };
  chatTemplate: string;
}

const ALIGNMENT = 32;
const [NORMAL_TOKEN, CONTROL_TOKEN] = [1, 3];
const NAMES: Record<string, string> = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
};

function metadataOf({ name, config, tokenizer, chatTemplate }: Checkpoint, tensors: number): GGUFTypedMetadata {
  const typed = (type: Value, entries: Record<string, unknown>, subType?: Value) =>
    Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, { value, type, subType }]));
  const tokens = Object.entries(tokenizer.model.vocab)
    .sort((a, b) => a[1] - b[1])
    .map(([token]) => token);
  const control = new Set(tokenizer.added_tokens.map((token) => token.id));
  return {
    ...typed(Value.UINT64, { tensor_count: BigInt(tensors), kv_count: 0n }),
    ...typed(Value.STRING, {
      "general.architecture": "llama",
      "general.name": name,
      "tokenizer.ggml.model": "gpt2",
      "tokenizer.ggml.pre": "smollm",
      "tokenizer.chat_template": chatTemplate,
    }),
    ...typed(Value.UINT32, {
      version: 3,
      "general.quantization_version": 2,
      "llama.block_count": config.num_hidden_layers,
      "llama.context_length": config.max_position_embeddings,
      "llama.embedding_length": config.hidden_size,
      "llama.feed_forward_length": config.intermediate_size,
      "llama.attention.head_count": config.num_attention_heads,
      "llama.attention.head_count_kv": config.num_key_value_heads,
      "llama.rope.dimension_count": config.hidden_size / config.num_attention_heads,
      "llama.vocab_size": config.vocab_size,
      "tokenizer.ggml.bos_token_id": config.bos_token_id,
      "tokenizer.ggml.eos_token_id": config.eos_token_id,
      "tokenizer.ggml.padding_token_id": config.pad_token_id,
    }),
    ...typed(Value.FLOAT32, {
      "llama.rope.freq_base": config.rope_theta,
      "llama.attention.layer_norm_rms_epsilon": config.rms_norm_eps,
    }),
    ...typed(Value.BOOL, { "tokenizer.ggml.add_bos_token": false, "tokenizer.ggml.add_space_prefix": false }),
    ...typed(
      Value.ARRAY,
      {
        "tokenizer.ggml.tokens": tokens,
        "tokenizer.ggml.merges": tokenizer.model.merges.map((merge) => [merge].flat().join(" ")),
      },
      Value.STRING,
    ),
    ...typed(
      Value.ARRAY,
      { "tokenizer.ggml.token_type": tokens.map((_, id) => (control.has(id) ? CONTROL_TOKEN : NORMAL_TOKEN)) },
      Value.INT32,
    ),
  } as GGUFTypedMetadata;
}

/** Widens bfloat16 rows. Within each head of `headRows` rows, llama.cpp wants the two rotary halves interleaved. */
function widen(bytes: Buffer, width: number, headRows?: number): Float32Array {
  const source = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const bits = new Uint32Array(source.length);
  for (let row = 0; row < source.length / width; row++) {
    const inHead = headRows ? row % headRows : 0;
    const from = row - inHead + ((inHead % 2) * (headRows ?? 0)) / 2 + (inHead >> 1);
    for (let i = 0; i < width; i++) bits[row * width + i] = source[from * width + i] << 16;
  }
  return new Float32Array(bits.buffer);
}

const u32 = (value: number): Uint32Array<ArrayBuffer> => Uint32Array.of(value);
const u64 = (...values: number[]): BigUint64Array<ArrayBuffer> => BigUint64Array.from(values, BigInt);
const padded = (length: number): number => Math.ceil(length / ALIGNMENT) * ALIGNMENT;

/** Norms stay in full precision, and the embedding table, which is also the output layer, gets eight bits. */
export async function convert(checkpoint: Checkpoint, quantisation: Quantisation, path: string): Promise<void> {
  await using input = await open(checkpoint.weights);
  const read = async (position: number, length: number): Promise<Buffer> =>
    (await input.read(Buffer.alloc(length), 0, length, position)).buffer;
  const dataStart = 8 + Number((await read(0, 8)).readBigUInt64LE());
  const { __metadata__: _, ...index }: Record<string, { shape: number[]; data_offsets: number[] }> = JSON.parse(
    String(await read(8, dataStart - 8)),
  );

  let offset = 0;
  const tensors = Object.entries(index).map(
    ([
      key,
      {
        shape,
        data_offsets: [from, to],
      },
    ]) => {
      const [layer, part] = [/layers\.(\d+)/.exec(key)?.[1], key.split(".").at(-2) ?? ""];
      const type: Quantisation = shape.length === 1 ? Type.F32 : layer ? quantisation : Type.Q8_0;
      const tensor = {
        name: `${layer ? `blk.${layer}.` : ""}${NAMES[part]}.weight`,
        rotary: /^[qk]_proj$/.test(part),
        shape,
        from,
        to,
        type,
        offset,
      };
      offset += padded(bytesFor((to - from) / 2, type));
      return tensor;
    },
  );
  const infos = new Blob(
    tensors.flatMap(({ name, shape, type, offset }) => [
      u64(name.length),
      name,
      u32(shape.length),
      u64(...shape.toReversed()),
      u32(type),
      u64(offset),
    ]),
  );
  const header = await buildGgufHeader(infos, metadataOf(checkpoint, tensors.length), {
    littleEndian: true,
    tensorInfoByteRange: [0, infos.size],
  });

  const output = await open(`${path}.part`, "w");
  await output.writeFile(await header.bytes());
  const headRows = checkpoint.config.hidden_size / checkpoint.config.num_attention_heads;
  for (const { shape, from, to, type, rotary } of tensors) {
    const bytes = quantise(
      widen(await read(dataStart + from, to - from), shape[shape.length - 1], rotary ? headRows : undefined),
      type,
    );
    await output.writeFile(Buffer.concat([bytes], padded(bytes.length)));
  }
  await output.close();
  await rename(`${path}.part`, path);
}
