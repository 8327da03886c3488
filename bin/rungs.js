#!/usr/bin/env node
import * as module from "node:module";
import { ensureBuilt, ensureNode } from "./setup.js";

await ensureNode();
ensureBuilt();
module.enableCompileCache();
await import("../out/main/cli.js");
