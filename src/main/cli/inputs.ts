import { readdirSync, statSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { buffer } from "node:stream/consumers";
import { extensionOf, isDocumentIn } from "../../core/document/kind.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import { linesOfBatch, type Row } from "../formats/batch.ts";
import { decode, type Opened, openBytes, openText, readBytes } from "../formats/file.ts";

/** One text to work on: a file, standard input, or a row of a batch. */
export interface Input extends Omit<Row, "text"> {
  id: string | number;
  opened: Opened;
  /** The file that it came from, and that file's name within the folder that was given. */
  path: string;
  name: string;
}

export type Failure = Pick<Input, "id" | "name"> & { error: string };

export const isBatch = (path: string): boolean => extensionOf(path) === ".jsonl";

export const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** The documents and batches of a folder and the folders in it, in order of name. */
export const expand = (given: string): string[] =>
  isFolder(given)
    ? readdirSync(given, { recursive: true, encoding: "utf8" })
        .filter((name) => isDocumentIn(name.replace(/\.jsonl$/i, ".txt")) && !isFolder(join(given, name)))
        .sort()
        .map((name) => join(given, name))
    : [given];

const bytesOf = (path: string): Promise<Buffer> => (path === "-" ? buffer(process.stdin) : readBytes(path));

export const readText = async (path: string): Promise<string> => decode(await bytesOf(path));

export async function openInput(path: string): Promise<Opened> {
  const opened = await openBytes(path, await bytesOf(path));
  for (const notice of opened.notices ?? []) console.error(`${path}: ${notice}`);
  return opened;
}

export const printJson = (value: unknown): void => console.log(JSON.stringify(value));

/** With `json`, a text that failed still gets its line. */
export const printFailure =
  (json?: boolean) =>
  ({ id, error }: Failure): unknown =>
    json && printJson({ id, error });

/** Runs `use` on each text, in order. One that fails is reported, sets the exit code and does not stop the rest. */
export async function forEachInput(
  paths: string[],
  failed: (failure: Failure) => unknown,
  use: (input: Input) => Promise<void>,
): Promise<void> {
  const fail = (place: string, id: Input["id"], name: string, error: unknown): void => {
    if ((error as Error).name === "AbortError") throw error;
    process.exitCode = 1;
    console.error(`${place}: ${messageOf(error)}`);
    failed({ id, name, error: messageOf(error) });
  };

  async function eachInFile(path: string, name: string): Promise<void> {
    if (!isBatch(path)) return use({ id: path, opened: await openInput(path), path, name });
    for (const [i, { line, parse }] of linesOfBatch(await readText(path)).entries()) {
      let id: Input["id"] = i + 1;
      try {
        const { text, ...row } = parse();
        id = row.id ?? id;
        await use({ ...row, id, opened: await openText(text), path, name });
      } catch (error) {
        fail(`${path}, line ${line}`, id, String(id), error);
      }
    }
  }

  for (const given of paths) {
    try {
      const files = expand(given);
      if (!files.length) throw new Problem("This folder has no document that Rungs can open.");
      for (const path of files) {
        const name = relative(given, path) || basename(path);
        await eachInFile(path, name).catch((error) => fail(path, path, name, error));
      }
    } catch (error) {
      fail(given, given, given, error);
    }
  }
}
