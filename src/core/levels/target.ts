import { Problem } from "../problem.ts";
import type { Scores } from "./level.ts";
import { CEFR, GRADES_PER_LEVEL, HIGHEST_GRADE, LOWEST_GRADE } from "./scale.ts";

export const CEFR_TARGETS = ["A1", "A2", "B1", "B2"] as const;
export type CefrTarget = (typeof CEFR_TARGETS)[number];
export type Target = CefrTarget | `grade-${number}`;

export const GRADE_TARGETS = Array.from(
  { length: HIGHEST_GRADE - LOWEST_GRADE + 1 },
  (_, i): Target => `grade-${LOWEST_GRADE + i}`,
);
export const TARGETS: Target[] = [...CEFR_TARGETS, ...GRADE_TARGETS];

/** Takes "b1", "Grade 5" and "grade5" too. */
export function parseTarget(text: string): Target {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");
  const target = TARGETS.find((known) => plain(known) === plain(text));
  if (!target) throw new Problem(`"${text}" is not a target. Use A1, A2, B1, B2, or grade-3 to grade-12.`);
  return target;
}

const gradeIn = (target: Target): number | undefined =>
  target.startsWith("grade-") ? Number(target.slice("grade-".length)) : undefined;

export const targetLabel = (target: Target): string => target.replace("grade-", "Grade ");

/** The place on the CEFR scale that words and sentences are held to. Native readers know more words than learners. */
export function cefrScoreFor(target: Target): number {
  const grade = gradeIn(target);
  return grade === undefined ? CEFR.indexOf(target as CefrTarget) : grade / GRADES_PER_LEVEL;
}

/** The level whose prompts and examples suit a target. */
export const promptLevel = (target: Target): CefrTarget =>
  CEFR_TARGETS[Math.min(Math.floor(cefrScoreFor(target)), CEFR_TARGETS.length - 1)];

/** How far above the target the scores lie, in its own steps: levels or grades. Within ±0.5 is at the target. */
export function excess(scores: Scores, target: Target): number {
  const grade = gradeIn(target);
  return grade === undefined ? scores.cefrScore - cefrScoreFor(target) : scores.gradeScore - grade;
}

/** At the target, or easier. */
export const meetsTarget = (scores: Scores, target: Target): boolean => excess(scores, target) < 0.5;
