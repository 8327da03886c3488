import type { ZodType } from "zod";
import { about, Problem } from "../../core/problem.ts";

/** A row of a `.jsonl` batch. Other fields are ignored. */
export interface Row {
  id?: string | number;
  text: string;
  target?: string;
  output?: string;
}

function parseJson(line: string) {
  try {
    return JSON.parse(line);
  } catch {
    throw new Problem('This is not JSON. Each line must be one object, such as {"text": "…"}.');
  }
}

function parseRow(line: string): Row {
  const row: Partial<Record<keyof Row, unknown>> | null = parseJson(line);
  if (typeof row?.text !== "string") throw new Problem('This row has no "text".');
  const optional = (value: unknown): string | undefined => (value == null ? undefined : String(value));
  return {
    id: typeof row.id === "number" ? row.id : optional(row.id),
    text: row.text,
    target: optional(row.target) || undefined,
    output: optional(row.output),
  };
}

const linesOf = (text: string): { line: number; content: string }[] =>
  text.split(/\r\n?|\n/).flatMap((content, i) => (content.trim() ? [{ line: i + 1, content: content.trim() }] : []));

/** The lines that are not blank. A bad one throws only when it is parsed, so that it does not stop the rest. */
export const linesOfBatch = (text: string): { line: number; parse(): Row }[] =>
  linesOf(text).map(({ line, content }) => ({ line, parse: () => parseRow(content) }));

/** Every row, or the first fault with its line. */
export const parseLines = <Value>(text: string, schema: ZodType<Value>): Value[] =>
  linesOf(text).map(({ line, content }) => {
    try {
      const { data, error } = schema.safeParse(parseJson(content));
      if (error) throw new Problem(error.issues[0].message);
      return data;
    } catch (error) {
      return about(`line ${line}`)(error);
    }
  });
