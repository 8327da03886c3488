// What the npm scripts call: sets everything up, then runs a script on the right Node.
import { spawnSync } from "node:child_process";
import { ensureBuilt, ensureNode } from "./setup.js";

await ensureNode();
ensureBuilt();
process.exitCode = spawnSync(process.execPath, process.argv.slice(2), { stdio: "inherit" }).status ?? 1;
