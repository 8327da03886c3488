import { type LlamaContextSequence, type LlamaModel, type Token, TokenBias } from "node-llama-cpp";
import type { Prompt, Reply } from "../../core/ports.ts";
import type { Tokenized } from "./chat.ts";
import type { Prefill } from "./prefill.ts";

/** One reply to write. */
export interface Draw {
  prompt: Prompt;
  tokenized: Tokenized;
  seed: number;
}

interface Run {
  draw: Draw;
  stream: AsyncGenerator<{ token: Token; confidence: number }, void, undefined>;
  tokens: Token[];
  surprise: number;
  reply?: Reply;
}

const TOP_P = 0.9;
const TOP_K = 40;
/** A gap in the sequences splits a step into two passes over the weights, which costs about this many more sequences. */
const GAP_COST = 2;

function tokenBiasOf(model: LlamaModel, words: [string, number][]): TokenBias {
  const bias = TokenBias.for(model);
  for (const [word, logit] of words) {
    const [first] = model.tokenize(/^\p{P}$/u.test(word) ? word : ` ${word}`);
    // A short first piece begins too many other words.
    if (model.detokenize([first]).trim().length >= Math.min(3, word.length)) bias.set(first, { logit });
  }
  return bias;
}

function begin(sequence: LlamaContextSequence, draw: Draw): Run {
  const { temperature, bias } = draw.prompt;
  const stream = sequence.evaluateWithMetadata(
    draw.tokenized.tokens.slice(-1),
    { confidence: true },
    {
      temperature,
      topP: TOP_P,
      topK: TOP_K,
      seed: draw.seed,
      yieldEogToken: true,
      tokenBias: bias && tokenBiasOf(sequence.model, bias),
    },
  );
  return { draw, stream, tokens: [], surprise: 0 };
}

async function step(run: Run, sequence: LlamaContextSequence): Promise<void> {
  const { value } = await run.stream.next();
  if (run.reply) return;
  const finished = !value || sequence.model.isEogToken(value.token);
  if (!finished) {
    run.tokens.push(value.token);
    run.surprise -= Math.log(value.confidence || 1);
  }
  if (
    finished ||
    run.tokens.length >= run.draw.prompt.maxTokens ||
    sequence.nextTokenIndex >= sequence.contextSize - 2
  ) {
    const perplexity = Math.exp(run.surprise / Math.max(1, run.tokens.length));
    run.reply = { text: sequence.model.detokenize(run.tokens), finished, tokens: run.tokens.length, perplexity };
  }
}

/**
 * Writes the replies, in the order of `draws`. Batching pays only when sequences with consecutive ids step together, so all
 * step in one `Promise.all`, a finished one is refilled at once, and one that would leave a small gap keeps stepping idly.
 */
export async function writeBatch(
  sequences: LlamaContextSequence[],
  prefill: Prefill,
  draws: Draw[],
  onStep: () => void,
): Promise<Reply[]> {
  // With the longest first, the sequences at the end are the first to finish.
  const waiting = draws.toSorted((a, b) => b.prompt.maxTokens - a.prompt.maxTokens);
  const runs = new Map<Draw, Run>();
  const current: Run[] = [];
  const busy = (i: number): boolean => !!current[i] && !current[i].reply;
  const bridges = (i: number): boolean => {
    const [before, after] = [
      current.findLastIndex((_, k) => k < i && busy(k)),
      current.findIndex((_, k) => k > i && busy(k)),
    ];
    return (
      before >= 0 &&
      after >= 0 &&
      after - before - 1 <= GAP_COST &&
      sequences[i].nextTokenIndex < sequences[i].contextSize - 2
    );
  };
  do {
    for (const [i, sequence] of sequences.entries()) {
      const draw = busy(i) ? undefined : waiting.shift();
      if (!draw) continue;
      await prefill.read(sequence, draw.tokenized, waiting[0]?.tokenized === draw.tokenized);
      current[i] = begin(sequence, draw);
      runs.set(draw, current[i]);
      onStep();
    }
    await Promise.all(current.map((run, i) => (busy(i) || bridges(i)) && step(run, sequences[i])));
    onStep();
  } while (waiting.length || current.some((_, i) => busy(i)));
  await Promise.all([...runs.values()].map((run) => run.stream.return()));
  return draws.map((draw) => runs.get(draw)?.reply as Reply);
}
