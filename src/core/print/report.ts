import type { DocNode } from "../document/node.ts";
import { type Assessment, WHY_NOT_GRADED } from "../levels/assessment.ts";
import { gradeLabel, rangeLabel } from "../levels/scale.ts";
import { FORMULA_NAMES, type Formulas } from "../metrics/formulas.ts";
import { plural } from "../units.ts";
import { bold, heading, type Printout, paragraph, smallPrint, table } from "./printout.ts";

export interface ReportRow {
  name: string;
  assessment?: Assessment;
  /** Hardest first. */
  hardWords: string[];
  /** Why the file could not be read. */
  error?: string;
}

const TITLE = "Level report";
const HARD_WORDS_IN_TABLE = 5;
const ABOUT_LEVELS =
  "Reading levels run from A1, the easiest, to C2 on the CEFR scale. Levels are estimates: four times in five, the level that teachers would give lies in the likely range.";
const SCALES: Partial<Record<keyof Formulas, string>> = {
  fleschEase: "About 0 to 100; higher is easier",
  daleChall: "Under 5 is easy; 9 or more is college level",
};

export const FORMULA_KEYS = Object.keys(FORMULA_NAMES) as (keyof Formulas)[];

/** Why a row has no level; empty if it has one. */
export const reasonOf = ({ assessment, error }: ReportRow): string =>
  error ||
  (assessment ? (assessment.status === "graded" ? "" : WHY_NOT_GRADED[assessment.status]) : "This file was not read.");

const count = (number: number): string => number.toLocaleString("en");

function onePage(row: ReportRow): DocNode[] {
  const { name, assessment, hardWords } = row;
  if (!assessment?.level) return [paragraph(bold(name)), heading(2, "Not graded"), paragraph(reasonOf(row))];
  const { level, genre, counts, formulas } = assessment;
  const scores =
    formulas && FORMULA_KEYS.map((key) => [FORMULA_NAMES[key], formulas[key].toFixed(1), SCALES[key] ?? "US grade"]);
  return [
    paragraph(bold(name)),
    table([
      ["Reading level", bold(level.cefr), `Likely ${rangeLabel(level.cefrRange)}`],
      ["US grade", bold(gradeLabel(level.grade)), `Likely ${rangeLabel(level.gradeRange)}`],
    ]),
    smallPrint(ABOUT_LEVELS),
    heading(2, "Text"),
    paragraph(
      `This ${genre === "verse" ? genre : `${genre} text`} has ${plural(counts.words, "word")} in ${plural(counts.sentences, "sentence")}, `,
      `or ${(counts.words / counts.sentences).toFixed(1)} words a sentence, `,
      `and ${plural(counts.polysyllables, "word")} of three syllables or more. Headings, lists and tables do not count.`,
    ),
    heading(2, "Hard words"),
    paragraph(hardWords.join(", ") || "None."),
    heading(2, "Formulas"),
    scores ? table(scores, ["Formula", "Score", "Scale"]) : paragraph("None for verse."),
  ];
}

function overview(rows: ReportRow[]): DocNode[] {
  const graded = rows.flatMap(({ name, assessment, hardWords }) => {
    if (!assessment?.level) return [];
    const { cefr, cefrRange, grade, gradeRange } = assessment.level;
    const likely = (label: string, range: string): DocNode[] => paragraph(bold(label), `\n(${range})`).content ?? [];
    const levels = [likely(cefr, rangeLabel(cefrRange)), likely(gradeLabel(grade), rangeLabel(gradeRange))];
    return [[name, ...levels, count(assessment.counts.words), hardWords.slice(0, HARD_WORDS_IN_TABLE).join(", ")]];
  });
  const others = rows.filter((row) => !row.assessment?.level).map((row) => [row.name, reasonOf(row)]);
  const head = ["File", "Level (likely)", "US grade (likely)", "Words", "Hard words"];
  return [
    paragraph(`${plural(rows.length, "file")}: ${count(graded.length)} graded, ${count(others.length)} not graded.`),
    ...(graded.length ? [table(graded, head), smallPrint(ABOUT_LEVELS)] : []),
    ...(others.length ? [heading(2, "Not graded"), table(others, ["File", "Why"])] : []),
  ];
}

/** A page about one text, or a table of any other number. */
export const levelReport = (rows: ReportRow[]): Printout => ({
  title: TITLE,
  sections: [{ nodes: [heading(1, TITLE), ...(rows.length === 1 ? onePage(rows[0]) : overview(rows))], footer: TITLE }],
  pictures: new Map(),
});
