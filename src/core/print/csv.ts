import Papa from "papaparse";
import { gradeLabel, rangeLabel } from "../levels/scale.ts";
import { FORMULA_NAMES } from "../metrics/formulas.ts";
import { FORMULA_KEYS, type ReportRow, reasonOf } from "./report.ts";

type Column = [name: string, value: (row: ReportRow) => string | number | null | undefined];

const COLUMNS: Column[] = [
  ["File", (row) => row.name],
  ["Reading level", ({ assessment }) => assessment?.level?.cefr],
  ["Likely level", ({ assessment }) => assessment?.level && rangeLabel(assessment.level.cefrRange)],
  ["Level score", ({ assessment }) => assessment?.level?.cefrScore],
  ["US grade", ({ assessment }) => assessment?.level && gradeLabel(assessment.level.grade)],
  ["Likely grade", ({ assessment }) => assessment?.level && rangeLabel(assessment.level.gradeRange)],
  ["Grade score", ({ assessment }) => assessment?.level?.gradeScore],
  ["Kind of text", ({ assessment }) => assessment?.genre],
  ["Words", ({ assessment }) => assessment?.counts.words],
  ["Sentences", ({ assessment }) => assessment?.counts.sentences],
  ...FORMULA_KEYS.map((key): Column => [FORMULA_NAMES[key], ({ assessment }) => assessment?.formulas?.[key]]),
  ["Hard words", (row) => row.hardWords.join(", ")],
  ["Why not graded", reasonOf],
];

/** Excel needs this mark to take a file for UTF-8. */
const BOM = "\uFEFF";

/** Text that a spreadsheet would run as a formula gets an apostrophe before it. Numbers, even below 0, stay numbers. */
export function levelCsv(rows: ReportRow[]): string {
  const cells = [COLUMNS.map(([name]) => name), ...rows.map((row) => COLUMNS.map(([, value]) => value(row)))];
  return `${BOM}${Papa.unparse(cells, { escapeFormulae: /^(?:[\t\r]|\s*[=+\-@])/ })}\r\n`;
}
