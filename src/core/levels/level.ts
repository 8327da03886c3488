import { clamp, interpolate, round, sum } from "../numbers.ts";
import { apply, calibration } from "./calibration.ts";
import { type Genre, proseGenre } from "./genre.ts";
import type { Reading } from "./reading.ts";
import { type Cefr, cefrOf, GRADES_PER_LEVEL, gradeOf, HIGHEST_GRADE, LOWEST_GRADE } from "./scale.ts";
import { compareWithGrade, type SearchStep, searchGrade } from "./search.ts";

export interface Scores {
  cefrScore: number;
  gradeScore: number;
}

export interface Level extends Scores {
  cefr: Cefr;
  grade: number;
  /** Four times in five, the level that teachers would give lies in these ranges. */
  cefrRange: [Cefr, Cefr];
  gradeRange: [number, number];
  firstGuess: number;
  /** Empty where the CEFR level settled the grade. */
  steps: SearchStep[];
}

/** What a level is computed from: a stretch of text, reduced to its mean vector. */
export interface Sample {
  vector: number[];
  words: number;
}

/** A text as each of the two encoders read it. The CEFR level needs only the first; the grade uses both. */
export interface Samples {
  bySentence: Sample;
  byPassage: Sample;
}

const gradeVector = ({ bySentence, byPassage }: Samples): number[] => [...bySentence.vector, ...byPassage.vector];

export const sampleOf = (reading: Reading): Sample => ({ vector: reading.vector, words: reading.counts.words });

/** The sample of several stretches together. Repeating them all changes nothing but `words`. */
export function pooled(samples: Sample[]): Sample {
  const words = sum(samples.map((sample) => sample.words));
  const vector = Array<number>(calibration.text.length - 1).fill(0);
  for (const sample of samples)
    sample.vector.forEach((value, i) => {
      vector[i] += (value * sample.words) / Math.max(words, 1);
    });
  return { vector, words };
}

/** The grades that a CEFR score allows. The two scales have separate heads, and this keeps them from parting absurdly. */
const plausibleGrade = (grade: number, cefrScore: number): number =>
  clamp(grade, 1.5 * cefrScore - 2, 2.6 * cefrScore + 4);

export const cefrScoreOf = ({ vector }: Sample): number =>
  round(clamp(interpolate(calibration.cefrKnots, apply(calibration.text, vector)), 0, 5), 3);

/** The CEFR score and the first guess at the grade. Far cheaper than `levelOf`. */
export function scoresOf(samples: Samples, genre: Genre = proseGenre(samples.byPassage.vector)): Scores {
  const cefrScore = cefrScoreOf(samples.bySentence);
  // There is no graded verse to learn from, and the grade model takes even nursery rhymes for disjointed prose.
  const guess =
    genre === "verse"
      ? GRADES_PER_LEVEL * cefrScore
      : apply(calibration.groups[genre].firstGuess, gradeVector(samples));
  return { cefrScore, gradeScore: plausibleGrade(guess, cefrScore) };
}

export function levelOf(samples: Samples, genre: Genre = proseGenre(samples.byPassage.vector)): Level {
  const { cefrScore, gradeScore: firstGuess } = scoresOf(samples, genre);
  const search =
    genre === "verse"
      ? { grade: gradeOf(firstGuess), steps: [] }
      : searchGrade(firstGuess, (grade) => compareWithGrade(calibration.groups[genre], gradeVector(samples), grade));
  // The score is the first guess, moved just far enough to lie in the grade that the search found.
  const [low, high] = [
    search.grade < LOWEST_GRADE ? 0 : search.grade - 0.49,
    search.grade > HIGHEST_GRADE ? Infinity : search.grade + 0.49,
  ];
  const gradeScore = round(plausibleGrade(clamp(firstGuess, low, high), cefrScore), 2);
  const spread = ([a, b]: number[]): number => Math.sqrt(a + b / Math.max(samples.bySentence.words, 1));
  const [cefrSpread, gradeSpread] = [spread(calibration.spread.cefr), spread(calibration.spread.grade)];
  return {
    cefr: cefrOf(cefrScore),
    cefrScore,
    cefrRange: [cefrOf(cefrScore - cefrSpread), cefrOf(cefrScore + cefrSpread)],
    grade: gradeOf(gradeScore),
    gradeScore,
    gradeRange: [gradeOf(gradeScore - gradeSpread), gradeOf(gradeScore + gradeSpread)],
    firstGuess: round(firstGuess, 2),
    steps: gradeOf(gradeScore) === search.grade ? search.steps : [],
  };
}
