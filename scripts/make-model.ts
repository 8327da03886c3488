/** For networks that serve no GGUF: makes the test or benchmark model and installs it. Usage: npm run model -- test|benchmark */
import { messageOf } from "../src/core/problem.ts";
import { withModels } from "../src/main/cli/models.ts";
import { makeModel } from "./gguf/makers.ts";

const [which] = process.argv.slice(2);
try {
  if (which !== "test" && which !== "benchmark") throw new Error("Usage: npm run model -- test|benchmark");
  const [name] = await withModels(async (library) => library.add(await makeModel(which, library.folder)));
  console.log(`${name} is installed and in use.`);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
}
