import Papa from "papaparse";
import { Problem } from "../../core/problem.ts";
import { fold } from "../../core/text/word.ts";

const WORD_COLUMN = /^(?:head ?words?|words?|terms?|vocab(?:ulary)?|english|lemmas?|expressions?)$/;
const ENTRY = /^\p{L}[\p{L}\p{M}' .-]*$/u;

/** "3. to evaporate (v.) - to turn into gas" is the entry "evaporate". */
const entryIn = (cell: string): string =>
  fold(cell)
    .replace(/^\s*(?:[-*•]|\d+[.)])\s+/, "")
    .replace(/(?:\(|:|=|\s[-–—]\s)[\s\S]*/, "")
    .trim()
    .replace(/^(?:to|an?|the) (?=\S+$)/, "");

/**
 * The folded words and phrases of a list: one a line, or parted by commas, semicolons or tabs. Where a row names a column
 * "word", "term" or the like, only that column counts, below that row. Without such a row, a table's first column of words does.
 */
export function parseWordList(text: string): string[] {
  const { data } = Papa.parse<string[]>(text.replace(/^sep=.\r?\n/, "").replace(/\r\n?/g, "\n"), {
    skipEmptyLines: "greedy",
  });
  const rows = data.map((row) => row.map(entryIn));
  const header = rows.slice(0, 5).findIndex((row) => row.some((cell) => WORD_COLUMN.test(cell)));
  const body = rows.slice(header + 1);
  const described = body.some((row) => row.some((cell) => cell.split(" ").length > 3 || /\d/.test(cell)));
  const column = header >= 0 ? rows[header].findIndex((cell) => WORD_COLUMN.test(cell)) : undefined;
  const cells = body.flatMap((row) => {
    if (column !== undefined) return row[column] ?? [];
    return described && body.length > 1 ? (row.find((cell) => ENTRY.test(cell)) ?? []) : row;
  });
  const entries = cells.flatMap((cell) => cell.split(/\s*[,;/\t]\s*/)).filter((cell) => ENTRY.test(cell));
  const words = new Set(entries.flatMap((entry) => (entries.length === 1 ? entry.split(/ +/) : entry)));
  if (!words.size)
    throw new Problem(
      "No words were found in this list. Put one word on each line, or use a CSV file with a column named “word”.",
    );
  return [...words];
}
