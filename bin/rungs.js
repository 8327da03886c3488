#!/usr/bin/env node
import * as module from "node:module";
import { ensureBuilt, ensureNode } from "./setup.js";

await ensureNode();
ensureBuilt();
module.enableCompileCache();
// In the packaged app, Electron stands in for Node. Without this, commander takes this script's path for an argument.
if (process.versions.electron) process.defaultApp = true;
await import("../out/main/cli.js");
