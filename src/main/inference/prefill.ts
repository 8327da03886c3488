import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { LlamaContextSequence, Token } from "node-llama-cpp";
import type { Tokenized } from "./chat.ts";

const MOST_PREFIXES = 12;

/**
 * Reads prompts into sequences, never the same tokens twice. node-llama-cpp cannot copy one sequence to another, so states
 * pass through files in `folder`. Only exact states are loaded, which suits recurrent and sliding-window models too.
 */
export class Prefill {
  readonly #folder: string;
  readonly #prefixes = new LRUCache<string, string>({
    max: MOST_PREFIXES,
    dispose: (file) => rmSync(file, { force: true }),
  });
  #shared?: Tokenized;

  constructor(folder: string) {
    this.#folder = folder;
  }

  get #sharedFile(): string {
    return join(this.#folder, "prompt.state");
  }

  async #load(sequence: LlamaContextSequence, file: string): Promise<void> {
    await sequence.clearHistory();
    await sequence.loadStateFromFile(file, { acceptRisk: true });
  }

  /** The files only save time, so a disk with no room for them stops nothing. */
  async #save(sequence: LlamaContextSequence, file: string): Promise<boolean> {
    const saved = await sequence.saveStateToFile(file).then(
      ({ fileSize }) => fileSize > 0,
      () => false,
    );
    if (!saved) rmSync(file, { force: true });
    return saved;
  }

  async #reachPrefix(sequence: LlamaContextSequence, prefix: Token[]): Promise<void> {
    if (!sequence.needsCheckpoints && sequence.compareContextTokens(prefix).firstDifferentIndex >= prefix.length)
      return sequence.adaptStateToTokens(prefix, false);
    const key = createHash("sha256").update(prefix.join()).digest("hex");
    const saved = this.#prefixes.get(key);
    if (saved) return this.#load(sequence, saved);
    await sequence.clearHistory();
    await sequence.evaluateWithoutGeneratingNewTokens(prefix);
    const file = join(this.#folder, `${key}.state`);
    if (await this.#save(sequence, file)) this.#prefixes.set(key, file);
  }

  /** Leaves `sequence` holding all of the prompt but its last token. `again` says that the next call is for the same prompt. */
  async read(sequence: LlamaContextSequence, prompt: Tokenized, again: boolean): Promise<void> {
    if (this.#shared === prompt) {
      await this.#load(sequence, this.#sharedFile);
    } else {
      await this.#reachPrefix(sequence, prompt.prefix);
      await sequence.evaluateWithoutGeneratingNewTokens(prompt.tokens.slice(prompt.prefix.length, -1));
      if (again && (await this.#save(sequence, this.#sharedFile))) this.#shared = prompt;
    }
    if (!again && this.#shared) {
      // This one holds the user's words.
      rmSync(this.#sharedFile, { force: true });
      this.#shared = undefined;
    }
  }
}
