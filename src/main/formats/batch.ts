import { Problem } from "../../core/problem.ts";

/** A row of a `.jsonl` batch. Other fields are ignored. */
export interface Row {
  id?: string | number;
  text: string;
  target?: string;
  output?: string;
}

function parseRow(line: string): Row {
  let row: Partial<Record<keyof Row, unknown>> | null;
  try {
    row = JSON.parse(line);
  } catch {
    throw new Problem('This is not JSON. Each line must be one object, such as {"text": "…"}.');
  }
  if (typeof row?.text !== "string") throw new Problem('This row has no "text".');
  const optional = (value: unknown): string | undefined => (value == null ? undefined : String(value));
  return {
    id: typeof row.id === "number" ? row.id : optional(row.id),
    text: row.text,
    target: optional(row.target) || undefined,
    output: optional(row.output),
  };
}

/** The lines that are not blank. A bad one throws only when it is parsed, so that it does not stop the rest. */
export const linesOfBatch = (text: string): { line: number; parse(): Row }[] =>
  text
    .split(/\r\n?|\n/)
    .flatMap((content, i) => (content.trim() ? [{ line: i + 1, parse: () => parseRow(content.trim()) }] : []));
