/** Prints the tables of docs/figures.md. With no name, it runs every timing. */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { makeModel } from "../scripts/gguf/makers.ts";
import { dataFolder } from "../src/main/paths.ts";
import { batching } from "./batching.ts";
import { builtIn, dials } from "./built-in.ts";
import { commands } from "./commands.ts";
import { decoding } from "./decoding.ts";
import { levels } from "./levels.ts";
import { meaning } from "./meaning.ts";
import { rewrites } from "./rewrites.ts";
import { inWindow } from "./window.ts";
import { word } from "./word.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: "string" },
    model: { type: "string" },
    "llama-server": { type: "string" },
    python: { type: "string" },
    rows: { type: "string", default: "40" },
    thorough: { type: "string", default: "2" },
  },
});
const { data, python, "llama-server": server } = values;
const models = join(dataFolder(), "models");
const model = async (): Promise<string> => values.model ?? makeModel("benchmark", models);

const TIMINGS: Record<string, () => unknown> = {
  commands: () => commands(data),
  window: () => inWindow(data),
  word,
  decoding: () => decoding(data, python),
  batching: async () => batching(data, await model(), server),
};
const ACCURACY: Record<string, (folder: string) => unknown> = {
  levels,
  meaning,
  "built-in": builtIn,
  dials,
  rewrites: async (folder) =>
    rewrites(folder, { model: await model(), server, rows: Number(values.rows), thorough: Number(values.thorough) }),
};

const BENCHES = { ...TIMINGS, ...(data && ACCURACY) };
const names = positionals.length ? positionals : Object.keys(TIMINGS);
if (names.every((name) => Object.hasOwn(BENCHES, name)))
  for (const name of names) {
    console.log(`\n## ${name}\n`);
    await BENCHES[name](data ?? "");
  }
else {
  console.error(`Usage: npm run bench -- [NAME...] [--data FOLDER] [--model GGUF] [--llama-server PATH] [--python PATH] [--rows N] [--thorough N]
Timings: ${Object.keys(TIMINGS).join(", ")}. With --data: ${Object.keys(ACCURACY).join(", ")}.`);
  process.exitCode = 1;
}
