/** Prints the tables of docs/figures.md. Usage: npm run bench -- levels|meaning|rewrites|speed DATA_FOLDER [options] */
import { join } from "node:path";
import { parseArgs } from "node:util";
import { makeModel } from "../scripts/gguf/makers.ts";
import { dataFolder } from "../src/main/paths.ts";
import { levels } from "./levels.ts";
import { meaning } from "./meaning.ts";
import { rewrites } from "./rewrites.ts";
import { speed } from "./speed.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    "llama-server": { type: "string" },
    rows: { type: "string", default: "40" },
    thorough: { type: "string", default: "2" },
  },
});
const [name, data] = positionals;

const BENCHES: Record<string, () => unknown> = {
  levels: () => levels(data),
  meaning: () => meaning(data),
  speed: () => speed(data),
  rewrites: async () =>
    rewrites(data, {
      model: values.model ?? (await makeModel("benchmark", join(dataFolder(), "models"))),
      server: values["llama-server"],
      rows: Number(values.rows),
      thorough: Number(values.thorough),
    }),
};

if (data && Object.hasOwn(BENCHES, name)) await BENCHES[name]();
else {
  console.error(
    `Usage: npm run bench -- ${Object.keys(BENCHES).join("|")} DATA_FOLDER [--llama-server PATH] [--model PATH] [--rows N] [--thorough N]`,
  );
  process.exitCode = 1;
}
