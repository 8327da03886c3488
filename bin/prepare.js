// npm runs this before it packs Rungs, which it also does to install from a git URL.
import { ensureBuilt, ensureNode } from "./setup.js";

await ensureNode();
ensureBuilt();
