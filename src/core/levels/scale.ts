import { clamp } from "../numbers.ts";

export const CEFR = ["A1", "A2", "B1", "B2", "C1", "C2"] as const;
export type Cefr = (typeof CEFR)[number];

export const LOWEST_GRADE = 3;
export const HIGHEST_GRADE = 12;
/** About how many grades one CEFR level spans. Over the CLEAR dev texts, the two scales' spreads differ by 2.3. */
export const GRADES_PER_LEVEL = 2.5;

/** A score runs from 0 (A1) to 5 (C2); each level takes the scores that round to it. */
export const cefrOf = (score: number): Cefr => CEFR[clamp(Math.round(score), 0, CEFR.length - 1)];

/** 2 stands for "easier than grade 3" and 13 for "harder than grade 12". */
export const gradeOf = (score: number): number => clamp(Math.round(score), LOWEST_GRADE - 1, HIGHEST_GRADE + 1);

export function gradeLabel(grade: number): string {
  if (grade < LOWEST_GRADE) return `Easier than grade ${LOWEST_GRADE}`;
  return grade > HIGHEST_GRADE ? `Harder than grade ${HIGHEST_GRADE}` : `Grade ${grade}`;
}

/** "B1 to B2", "6 to 8", "11 to above 12". */
export function rangeLabel(range: [Cefr, Cefr] | [number, number]): string {
  const label = (end: Cefr | number): string =>
    end === LOWEST_GRADE - 1
      ? `below ${LOWEST_GRADE}`
      : end === HIGHEST_GRADE + 1
        ? `above ${HIGHEST_GRADE}`
        : String(end);
  return [...new Set(range.map(label))].join(" to ");
}
