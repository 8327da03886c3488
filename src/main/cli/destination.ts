import { mkdirSync, statSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { Problem } from "../../core/problem.ts";
import { formatOf } from "../formats/file.ts";
import { expand, type Input, isBatch, isFolder } from "./inputs.ts";

const identity = (path: string): string | undefined => {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.dev} ${stats.ino}`;
};

/** Where `-o` puts rewrites: one file, or a folder with a file for each source and target. It never replaces a source. */
export class Destination {
  readonly #given: string;
  readonly #isFolder: boolean;
  readonly #sources: Set<string | undefined>;
  readonly #written = new Map<string, { from: string; text: string }>();

  constructor(given: string, sources: string[], targets: number) {
    this.#given = given;
    this.#isFolder = isFolder(given) || /[\\/]$/.test(given) || !extname(given);
    this.#sources = new Set(sources.flatMap(expand).map(identity).filter(Boolean));
    if (!this.#isFolder && (sources.length > 1 || isFolder(sources[0]) || (targets > 1 && !isBatch(sources[0]))))
      throw new Problem("There will be several files. Give -o a folder.");
  }

  /** Checks the place before any time is spent, and returns the way to save there. A batch's rows are saved as they come. */
  async open(input: Input, label: string): Promise<(content: string) => Promise<string>> {
    const name = input.path === "-" ? "text.txt" : input.name;
    const path = this.#isFolder ? join(this.#given, name.replace(/(\.[^.\\/]+)?$/, `.${label}$1`)) : this.#given;
    if (this.#sources.has(identity(path)))
      throw new Problem(`${path} is an original, and Rungs never overwrites one. Choose another name.`);
    const earlier = this.#written.get(path);
    if (earlier && earlier.from !== input.path)
      throw new Problem(`Its rewrite would replace that of ${earlier.from}. Rename one of them.`);
    await formatOf(path).catch(() =>
      Promise.reject(new Problem(`Rungs cannot write ${extname(path)} files. Use .txt or .md.`)),
    );
    mkdirSync(dirname(path), { recursive: true });
    return async (content) => {
      const text = isBatch(input.path) ? (earlier?.text ?? "") + content : content;
      await writeFileAtomic(path, text);
      this.#written.set(path, { from: input.path, text });
      return path;
    };
  }
}
