import { type ChildProcess, fork } from "node:child_process";
import { flushCompileCache, getCompileCacheDir } from "node:module";
import { constants, setPriority } from "node:os";
import { type BirpcReturn, createBirpc } from "birpc";
import { Problem } from "../../core/problem.ts";
import { built } from "../paths.ts";

/** The child ended, or fell silent, with calls unanswered. */
export class Crash extends Problem {}

/** A child that has work and says nothing for this long is taken to have hung. */
const SILENCE_MS = 5 * 60_000;

/** Lets the window go first when the cores are busy. A system may refuse, and the work is then only less polite. */
function giveWay(pid?: number): void {
  try {
    if (pid) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {}
}

/** A process that runs native code, so that a crash there costs one job. It starts on first use, and again after it ends. */
export class Child<Functions extends object> {
  readonly #entry: string;
  readonly #crashMessage: string;
  readonly #silenceMs: number;
  #running?: { process: ChildProcess; rpc: BirpcReturn<Functions>; exited: Promise<unknown>; watchdog: NodeJS.Timeout };
  #calls = 0;

  /** `entry` names a bundle in out/main that calls `serve`. */
  constructor(entry: string, crashMessage: string, silenceMs = SILENCE_MS) {
    this.#silenceMs = silenceMs;
    this.#entry = entry;
    this.#crashMessage = crashMessage;
  }

  #start() {
    const child = fork(built("main", this.#entry), {
      serialization: "advanced",
      execArgv: [],
      // node-llama-cpp samples a batch's sequences on parallel threads, while llama.cpp sorts their logits on first use.
      // With more than one thread, a sequence can get another's token.
      env: { ...process.env, UV_THREADPOOL_SIZE: "1", NODE_COMPILE_CACHE: getCompileCacheDir() },
      stdio: ["ignore", "ignore", process.env.RUNGS_DEBUG ? "inherit" : "ignore", "ipc"],
    });
    child.once("spawn", () => giveWay(child.pid));
    const rpc = createBirpc<Functions>(
      {},
      {
        post: (message) => child.send(message, () => {}),
        on: (listener) => child.on("message", listener),
        timeout: -1,
      },
    );
    const watchdog = setTimeout(() => this.#calls && child.kill("SIGKILL"), this.#silenceMs).unref();
    child.on("message", () => watchdog.refresh());
    const exited = new Promise((resolve) => child.once("exit", resolve).once("error", resolve)).then(() => {
      clearTimeout(watchdog);
      if (this.#running?.process === child) this.#running = undefined;
      rpc.$close(new Crash(this.#crashMessage));
    });
    return { process: child, rpc, exited, watchdog };
  }

  async call<Result>(use: (remote: BirpcReturn<Functions>) => Promise<Result>): Promise<Result> {
    this.#running ??= this.#start();
    if (this.#calls++ === 0) this.#running.watchdog.refresh();
    try {
      return await use(this.#running.rpc);
    } catch (error) {
      // birpc wraps the reason for which a channel was closed.
      throw (error as Error).cause instanceof Crash ? (error as Error).cause : error;
    } finally {
      this.#calls--;
    }
  }

  /** Ends the process at once. Unanswered calls fail with `Crash`. */
  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    running?.process.kill("SIGKILL");
    await running?.exited;
  }
}

/** The child's side. It does not outlive its parent. Returns a way to show that long work is still moving. */
export function serve<Functions extends object>(functions: Functions): () => void {
  const post = (message: unknown): unknown => process.send?.(message, () => {});
  createBirpc(functions, { post, on: (listener) => process.on("message", listener) });
  // A child is ended by a kill, which would leave its compiled code unsaved.
  flushCompileCache();
  // A normal exit would wait for native threads.
  process.on("disconnect", () => process.kill(process.pid, "SIGKILL"));
  // Ctrl+C reaches the whole process group. The parent decides what it means.
  process.on("SIGINT", () => {});
  return () => post({});
}
