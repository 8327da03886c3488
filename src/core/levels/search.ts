import { best, clamp, dot } from "../numbers.ts";
import { apply, type GenreGroup } from "./calibration.ts";
import { HIGHEST_GRADE, LOWEST_GRADE } from "./scale.ts";

/** A text set beside the reference texts of one grade. */
export interface SearchStep {
  grade: number;
  /** Titles of the references that are easier than the text, and of the rest. */
  easier: string[];
  harder: string[];
}

const GO_DOWN_BELOW = 0.4;
const GO_UP_ABOVE = 0.6;

/** The relative difficulty index. */
const shareEasier = (step: SearchStep): number => step.easier.length / (step.easier.length + step.harder.length);

/** Asked in both orders, so that the answer cannot depend on which text comes first. */
function isHarder({ hidden, output }: GenreGroup["comparator"], text: number[], other: number[]): boolean {
  const score = (pair: number[]): number =>
    dot(
      hidden.map((unit) => Math.tanh(apply(unit, pair))),
      output,
    );
  return score([...text, ...other]) > score([...other, ...text]);
}

export function compareWithGrade(group: GenreGroup, vector: number[], grade: number): SearchStep {
  const references = group.references.filter((reference) => reference.grade === grade);
  const easier = references.filter((reference) => isHarder(group.comparator, vector, reference.vector));
  const titles = (list: typeof references): string[] => list.map((reference) => reference.title);
  return {
    grade,
    easier: titles(easier),
    harder: titles(references.filter((reference) => !easier.includes(reference))),
  };
}

/**
 * LS-LLM's local search from a first guess. It stops at a grade whose references the text splits evenly, or off the end
 * of the scale. If it would turn back, the text lies between two grades, and it takes the one that is split more evenly.
 */
export function searchGrade(
  firstGuess: number,
  compare: (grade: number) => SearchStep,
): { grade: number; steps: SearchStep[] } {
  const steps: SearchStep[] = [];
  let grade = clamp(Math.round(firstGuess), LOWEST_GRADE, HIGHEST_GRADE);
  while (grade >= LOWEST_GRADE && grade <= HIGHEST_GRADE) {
    if (steps.at(-2)?.grade === grade) {
      const nearest = best(steps.slice(-2), (step) => -Math.abs(shareEasier(step) - 0.5));
      return { grade: nearest.grade, steps };
    }
    const step = compare(grade);
    steps.push(step);
    if (shareEasier(step) < GO_DOWN_BELOW) grade--;
    else if (shareEasier(step) > GO_UP_ABOVE) grade++;
    else break;
  }
  return { grade, steps };
}

/** "Harder than 8 of 10 grade 5 texts, and 4 of 10 grade 6 texts". */
export function evidenceOf(steps: SearchStep[]): string {
  if (!steps.length) return "Rungs has no graded texts like this one, so the grade follows from its CEFR level";
  const parts = steps
    .slice(-2)
    .toSorted((a, b) => a.grade - b.grade)
    .map(({ grade, easier, harder }) => `${easier.length} of ${easier.length + harder.length} grade ${grade} texts`);
  return `Harder than ${parts.join(", and ")}`;
}
