import { hash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import type { Rewrite } from "../../core/simplify/rewrite.ts";

const pathFor = (output: string): string => `${output}.unfinished`;

/** The finished paragraphs of a file that is not yet saved, kept beside it so that the same command can go on after a stop. */
export class Journal {
  readonly #path: string;
  readonly #key: string;

  /** `job` is all that the result depends on. Another job's paragraphs are not used. */
  constructor(output: string, job: unknown) {
    this.#path = pathFor(output);
    this.#key = hash("sha256", JSON.stringify(job));
  }

  static remove(output: string): void {
    rmSync(pathFor(output), { force: true });
  }

  read(): Rewrite[] {
    const lines = existsSync(this.#path) ? readFileSync(this.#path, "utf8").split("\n") : [];
    // The key comes last, so a line that was cut off lacks it.
    return lines.filter((line) => line.endsWith(this.#key)).map((line) => JSON.parse(line.slice(0, -this.#key.length)));
  }

  add(rewrite: Rewrite): void {
    appendFileSync(this.#path, `\n${JSON.stringify(rewrite)}${this.#key}`);
  }
}
