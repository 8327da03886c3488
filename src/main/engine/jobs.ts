import { randomUUID } from "node:crypto";
import type { Job } from "../../core/api.ts";
import { messageOf } from "../../core/problem.ts";

export type Progress = Pick<Job, "done" | "total" | "secondsLeft">;
export type Work = (report: (progress: Progress) => void, signal: AbortSignal) => Promise<void>;

/** Returns a function that gives the seconds left, from the pace since its first call. Null until there is a pace. */
export function timeLeft(): (done: number, total: number) => number | null {
  let first: { done: number; time: number } | undefined;
  return (done, total) => {
    first ??= { done, time: performance.now() };
    return done > first.done
      ? Math.round((((performance.now() - first.time) / 1000) * (total - done)) / (done - first.done))
      : null;
  };
}

/** Long work that reports its progress and can be cancelled. */
export class Jobs {
  readonly #running = new Map<string, { job: Job; controller: AbortController; ended: Promise<void> }>();
  readonly #announce: (job: Job) => void;

  constructor(announce: (job: Job) => void) {
    this.#announce = announce;
  }

  list(): Job[] {
    return [...this.#running.values()].map(({ job }) => job);
  }

  start(about: Job["about"], work: Work): Job {
    const job: Job = { id: randomUUID(), about, state: "running", done: 0, total: 0, secondsLeft: null };
    const controller = new AbortController();
    const update = (changes: Partial<Job>): void => this.#announce({ ...Object.assign(job, changes) });
    update({});
    const ended = work(update, controller.signal)
      .then(
        (): Partial<Job> => ({ state: "done" }),
        (error): Partial<Job> =>
          controller.signal.aborted ? { state: "cancelled" } : { state: "failed", error: messageOf(error) },
      )
      .then((end) => {
        this.#running.delete(job.id);
        update(end);
      });
    this.#running.set(job.id, { job, controller, ended });
    return { ...job };
  }

  /** Cancels the jobs that `which` picks, and waits for them to end. */
  async cancel(which: (job: Job) => boolean): Promise<void> {
    const picked = [...this.#running.values()].filter(({ job }) => which(job));
    for (const { controller } of picked) controller.abort();
    await Promise.all(picked.map(({ ended }) => ended));
  }
}
