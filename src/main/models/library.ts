import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import type { Database } from "better-sqlite3";
import type { InstalledModel } from "../../core/api.ts";
import { Problem } from "../../core/problem.ts";
import type { Progress } from "../engine/jobs.ts";
import { catalogueEntry } from "./catalogue.ts";
import { download } from "./download.ts";
import { modelProblem } from "./gguf.ts";
import { describe, ggufName, urlOf } from "./hub.ts";

type Row = { name: string; path: string; selected: number };

const nameOf = (path: string): string => basename(path).replace(/\.gguf$/i, "");

/** Picture encoders, and the later parts of a model that is split over several files. */
const NOT_A_MODEL = /^mmproj|-(?!00001)\d{5}-of-\d{5}\.gguf$/i;

/** The GGUF models that Rungs knows. Downloads live in its own folder; a user's files stay where they are. */
export class ModelLibrary {
  readonly #database: Database;
  readonly folder: string;

  constructor(database: Database, dataFolder: string) {
    this.#database = database;
    this.folder = join(dataFolder, "models");
  }

  #rows(): Row[] {
    return this.#database.prepare<[], Row>("SELECT name, path, selected FROM models ORDER BY rowid").all();
  }

  #named(name: string): Row {
    const row = this.#rows().find((model) => model.name.toLowerCase() === name.toLowerCase());
    if (!row) throw new Problem(`No model is called "${name}". \`rungs models list\` shows those that are installed.`);
    return row;
  }

  list(): Promise<InstalledModel[]> {
    return Promise.all(
      this.#rows().map(async ({ name, path, selected }) => ({
        name,
        path,
        bytes: statSync(path, { throwIfNoEntry: false })?.size ?? 0,
        selected: selected === 1,
        owned: dirname(path) === this.folder,
        problem: await modelProblem(path),
      })),
    );
  }

  /** The models to write with: those given by name or path, or else the selected ones, if any. Throws unless all can be used. */
  async usable(wanted: string[] = []): Promise<{ name: string; path: string }[]> {
    const find = (given: string) =>
      /[\\/]|\.gguf$/i.test(given) || (existsSync(given) && statSync(given).isFile())
        ? { name: nameOf(given), path: resolve(given) }
        : this.#named(given);
    const models = wanted.length ? wanted.map(find) : this.#rows().filter((row) => row.selected);
    for (const { path } of models) {
      const problem = await modelProblem(path);
      if (problem) throw new Problem(problem);
    }
    return models;
  }

  /** Adds a file, or the models in a folder and the folders in it, and returns their names. The first becomes the one in use. */
  async add(typed: string): Promise<string[]> {
    // Windows's "Copy as path" adds the quotation marks.
    const path = resolve(typed.replace(/^"(.*)"$/, "$1").replace(/^~(?=[\\/])/, homedir()));
    const files = statSync(path, { throwIfNoEntry: false })?.isDirectory()
      ? readdirSync(path, { recursive: true, encoding: "utf8" })
          .filter((file) => /\.gguf$/i.test(file) && !NOT_A_MODEL.test(basename(file)))
          .map((file) => join(path, file))
          .sort()
      : [path];
    const problems = await Promise.all(files.map(modelProblem));
    const names = files.filter((_, i) => !problems[i]).map((file) => this.#register(file));
    if (!names.length)
      throw new Problem(problems[0] ?? `There is no .gguf file in ${path}. Choose the folder that holds the model.`);
    this.#database.prepare("UPDATE models SET selected = (name = ?)").run(names[0]);
    return names;
  }

  #register(path: string): string {
    const rows = this.#rows();
    const known = rows.find((row) => row.path === path);
    if (known) return known.name;
    let name = nameOf(path);
    for (let copy = 2; rows.some((row) => row.name.toLowerCase() === name.toLowerCase()); copy++)
      name = `${nameOf(path)}-${copy}`;
    this.#database.prepare("INSERT INTO models VALUES (?, ?, 0)").run(name, path);
    return name;
  }

  async download(name: string, report: (progress: Progress) => void, signal?: AbortSignal): Promise<void> {
    const entry = catalogueEntry(name);
    const path = join(this.folder, `${entry.name}.gguf`);
    if (await modelProblem(path)) {
      const url = urlOf(entry.repository, await ggufName(entry.repository, entry.quantisation, signal));
      await download(await describe(url, signal), path, report, signal);
    }
    await this.add(path);
  }

  select(name: string, selected: boolean): void {
    this.#database
      .prepare("UPDATE models SET selected = ? WHERE name = ?")
      .run(Number(selected), this.#named(name).name);
  }

  /** Deletes the file only if it is in Rungs's own folder. If no model is then in use, the newest is. */
  remove(name: string): void {
    const { path } = this.#named(name);
    if (dirname(path) === this.folder) rmSync(path, { force: true });
    this.#database.prepare("DELETE FROM models WHERE path = ?").run(path);
    const rest = this.#rows();
    if (rest.length && !rest.some((row) => row.selected)) this.select(rest[rest.length - 1].name, true);
  }
}
