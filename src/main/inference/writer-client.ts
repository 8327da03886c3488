import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit from "p-limit";
import type { Hardware } from "../../core/api.ts";
import type { Writer } from "../../core/ports.ts";
import { Child, Crash } from "./child.ts";
import type { WriterFunctions } from "./writer-process.ts";

const IDLE_MS = 5 * 60_000;
const STOPPED =
  "The model stopped unexpectedly. Your text and the finished paragraphs are safe. Close other programs and try again, or choose a smaller model.";

/** GGUF models, running in one child process. It is ended to cancel, and when idle, which frees the CPU and the memory. */
export class LocalWriters {
  readonly #child: Child<WriterFunctions>;
  readonly #idleMs: number;
  readonly #inTurn = pLimit(1);
  #gpu = process.env.RUNGS_GPU !== "off";
  #scratch?: string;
  #idle?: NodeJS.Timeout;
  #calls = 0;

  /** How long the model stays loaded with no work, and how long it may be silent at work. Default: five minutes each. */
  constructor({ idleMs = IDLE_MS, silenceMs }: { idleMs?: number; silenceMs?: number } = {}) {
    this.#child = new Child("writer.js", STOPPED, silenceMs);
    this.#idleMs = idleMs;
  }

  /** After a crash the work is tried once more, and from then on without the GPU, whose drivers are the usual cause. */
  async #call<Result>(use: (remote: WriterFunctions) => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const cancel = (): Promise<void> => this.stop();
    signal?.throwIfAborted();
    signal?.addEventListener("abort", cancel);
    clearTimeout(this.#idle);
    this.#calls++;
    try {
      return await this.#child.call(use).catch((error) => {
        signal?.throwIfAborted();
        if (!(error instanceof Crash)) throw error;
        this.#gpu = false;
        return this.#child.call(use);
      });
    } finally {
      signal?.removeEventListener("abort", cancel);
      if (--this.#calls === 0) this.#idle = setTimeout(cancel, this.#idleMs).unref();
    }
  }

  writer(name: string, path: string): Writer {
    return {
      name,
      write: (prompts, signal) =>
        this.#inTurn(() =>
          this.#call((remote) => {
            this.#scratch ??= mkdtempSync(join(tmpdir(), "rungs-"));
            return remote.write({ path, prompts, gpu: this.#gpu, scratch: this.#scratch });
          }, signal),
        ),
    };
  }

  hardware(): Promise<Hardware> {
    return this.#call((remote) => remote.hardware(this.#gpu));
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  /** The process starts again when it is next needed. */
  async stop(): Promise<void> {
    const scratch = this.#scratch;
    this.#scratch = undefined;
    await this.#child.stop();
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}
