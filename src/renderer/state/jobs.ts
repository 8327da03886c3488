import { create } from "zustand";
import type { Job } from "../../core/api.ts";
import { showError } from "../error.ts";

/** The jobs that this window has heard of, by id. */
const useJobs = create<Record<string, Job>>(() => ({}));

export function noteJob(job: Job): void {
  useJobs.setState({ [job.id]: job });
  if (job.error) showError(job.error);
}

export const useRunning = (test: (about: Job["about"]) => boolean): Job | undefined =>
  useJobs((jobs) => Object.values(jobs).find(({ state, about }) => state === "running" && test(about)));

export const useSimplifying = (): Job | undefined => useRunning(({ kind }) => kind === "simplify");

/** Whether a text is being simplified. Unlike its progress, this seldom changes. */
export const useBusy = (): boolean =>
  useJobs((jobs) => Object.values(jobs).some(({ state, about }) => state === "running" && about.kind === "simplify"));

/** Resolves when the job ends: with true if it was done, and with false if it failed or was cancelled. */
export function ended({ id }: Job): Promise<boolean> {
  return new Promise((resolve) => {
    const check = (): void => {
      const state = useJobs.getState()[id]?.state ?? "running";
      if (state === "running") return;
      stop();
      resolve(state === "done");
    };
    const stop = useJobs.subscribe(check);
    check();
  });
}
