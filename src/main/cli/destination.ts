import { mkdirSync, statSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { extensionOf, type Kind, kindNamed, SAVE_FORMATS, type SaveFormat } from "../../core/document/kind.ts";
import { Problem } from "../../core/problem.ts";
import { expand, type Input, isBatch, isFolder } from "./inputs.ts";

const identity = (path: string): string | undefined => {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.dev} ${stats.ino}`;
};

const canWrite = (kind?: Kind): kind is SaveFormat => SAVE_FORMATS.includes(kind as SaveFormat);

/** The format that a name asks for, out of `allowed`. */
export function formatNamed<Format extends string>(path: string, allowed: readonly Format[]): Format {
  const format = (kindNamed(path) ?? extensionOf(path).slice(1)) as Format;
  if (!allowed.includes(format))
    throw new Problem(`Rungs cannot write ${path}. End the name in ${allowed.map((name) => `.${name}`).join(", ")}.`);
  return format;
}

/** Checks a place before any time is spent, and returns the way to save there, all at once or not at all. */
export function saverFor(
  path: string,
  sources: Set<string | undefined>,
): (content: Uint8Array | string) => Promise<void> {
  if (sources.has(identity(path)))
    throw new Problem(`${path} is an original, and Rungs never overwrites one. Choose another name.`);
  mkdirSync(dirname(path), { recursive: true });
  return (content) => writeFileAtomic(path, Buffer.from(content));
}

export const identitiesOf = (paths: string[]): Set<string | undefined> =>
  new Set(paths.flatMap(expand).map(identity).filter(Boolean));

export interface Place {
  path: string;
  format: SaveFormat;
  save(content: Uint8Array | string): Promise<void>;
}

/** Where `-o` puts rewrites: one file, or a folder with a file for each source and target. It never replaces a source. */
export class Destination {
  readonly #given: string;
  readonly #isFolder: boolean;
  readonly #sources: Set<string | undefined>;
  readonly #written = new Map<string, { from: string; text: string }>();

  constructor(given: string, sources: string[], targets: number) {
    this.#given = given;
    this.#isFolder = isFolder(given) || /[\\/]$/.test(given) || !extname(given);
    this.#sources = identitiesOf(sources);
    if (!this.#isFolder && (sources.length > 1 || isFolder(sources[0]) || (targets > 1 && !isBatch(sources[0]))))
      throw new Problem("There will be several files. Give -o a folder.");
  }

  /** In a folder, a file keeps its format if Rungs writes that, and is otherwise Word. A batch's rows are saved as they come. */
  open(input: Input, label: string, asWord: boolean): Place {
    const { kind } = input.opened;
    const name = input.path === "-" ? `text.${kind}` : input.name;
    const ending = (asWord && kind !== "docx") || !canWrite(kind) ? ".docx" : "$1";
    const path = this.#isFolder ? join(this.#given, name.replace(/(\.[^.\\/]+)?$/, `.${label}${ending}`)) : this.#given;
    const earlier = this.#written.get(path);
    if (earlier && earlier.from !== input.path)
      throw new Problem(`Its rewrite would replace that of ${earlier.from}. Rename one of them.`);
    const unknown = !kindNamed(path) && !/\.(?:doc|rtf|pages)$/i.test(path);
    const format = unknown ? "txt" : formatNamed(path, SAVE_FORMATS);
    const write = saverFor(path, this.#sources);
    const save: Place["save"] = async (content) => {
      const text = isBatch(input.path) ? (earlier?.text ?? "") + content : "";
      await write(text || content);
      this.#written.set(path, { from: input.path, text });
    };
    return { path, format, save };
  }
}
