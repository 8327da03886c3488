import { Problem } from "../problem.ts";
import type { Scores } from "./level.ts";
import { CEFR, cefrOf, GRADES_PER_LEVEL, gradeLabel, gradeOf, HIGHEST_GRADE, LOWEST_GRADE } from "./scale.ts";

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

export const isGrade = (target: Target): boolean => gradeIn(target) !== undefined;

/** The target's place on its own scale: a CEFR score or a grade. */
export const targetScore = (target: Target): number => gradeIn(target) ?? cefrScoreFor(target);

/** The one of the scores that is on the target's scale. */
export const scoreFor = (scores: Scores, target: Target): number =>
  isGrade(target) ? scores.gradeScore : scores.cefrScore;

/** "B1" or "Grade 6", for a score on the target's scale. */
export const scoreLabel = (score: number, target: Target): string =>
  isGrade(target) ? gradeLabel(gradeOf(score)) : cefrOf(score);

/** The hardest target on the same scale that is clearly easier than a score, or else the easiest. */
export function targetBelow(score: number, target: Target): Target {
  const scale = isGrade(target) ? GRADE_TARGETS : CEFR_TARGETS;
  return scale.findLast((other) => targetScore(other) < score - 0.5) ?? scale[0];
}

/** How far above the target the scores lie, in its own steps: levels or grades. Within ±0.5 is at the target. */
export const excess = (scores: Scores, target: Target): number => scoreFor(scores, target) - targetScore(target);

/** At the target, or easier. */
export const meetsTarget = (scores: Scores, target: Target): boolean => excess(scores, target) < 0.5;
