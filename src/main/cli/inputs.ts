import { readdirSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { checkLength } from "../../core/document/limits.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import { linesOfBatch, type Row } from "../formats/batch.ts";
import { decode, extensionOf, FORMATS, formatOf, readBytes } from "../formats/file.ts";
import type { Format } from "../formats/format.ts";

/** One text to work on: a file, standard input, or a row of a batch. */
export interface Input extends Row {
  id: string | number;
  format: Format;
  /** The file that it came from, and that file's name within the folder that was given. */
  path: string;
  name: string;
}

const IN_FOLDERS = /\.(?:txt|md|markdown|jsonl)$/i;

export const isBatch = (path: string): boolean => extensionOf(path) === ".jsonl";

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The text files of a folder and the folders in it, in order of name. Hidden ones are left out. */
function filesIn(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(
    (name) => IN_FOLDERS.test(name) && !/(?:^|[\\/])\./.test(name),
  );
  if (!names.length) throw new Problem("This folder has no .txt, .md or .jsonl file.");
  return names.sort().map((name) => join(folder, name));
}

export const expand = (given: string): string[] => (isFolder(given) ? filesIn(given) : [given]);

export const readText = async (path: string): Promise<string> =>
  decode(path === "-" ? await buffer(process.stdin) : await readBytes(path));

export async function readInput(path: string): Promise<{ text: string; format: Format }> {
  const format = await formatOf(path);
  const text = await readText(path);
  if (!isBatch(path)) checkLength(text);
  return { text, format };
}

export const printJson = (value: unknown): void => console.log(JSON.stringify(value));

/**
 * Runs `use` on each text, in order. One that fails is reported, sets the exit code and does not stop the rest; with `json` it
 * still gets its line, as `{id, error}`.
 */
export async function forEachInput(
  paths: string[],
  json: boolean,
  use: (input: Input) => Promise<void>,
): Promise<void> {
  async function attempt(place: string, id: () => Input["id"], work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if ((error as Error).name === "AbortError") throw error;
      process.exitCode = 1;
      console.error(`${place}: ${messageOf(error)}`);
      if (json) printJson({ id: id(), error: messageOf(error) });
    }
  }

  async function eachInFile(path: string, name: string): Promise<void> {
    const { text, format } = await readInput(path);
    if (!isBatch(path)) return use({ id: path, text, format, path, name });
    for (const [i, { line, parse }] of linesOfBatch(text).entries()) {
      let id: Input["id"] = i + 1;
      await attempt(
        `${path}, line ${line}`,
        () => id,
        async () => {
          const row = parse();
          id = row.id ?? id;
          checkLength(row.text);
          await use({ ...row, id, format: await FORMATS.txt(), path, name });
        },
      );
    }
  }

  for (const given of paths)
    await attempt(
      given,
      () => given,
      async () => {
        for (const path of expand(given))
          await attempt(
            path,
            () => path,
            () => eachInFile(path, relative(given, path) || basename(path)),
          );
      },
    );
}
