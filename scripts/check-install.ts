/**
 * Installs Rungs in an empty folder, as a user would, and runs it there. It packs this checkout, unless an argument
 * names what to install. With `--node PATH`, npm and Rungs start on that Node.
 */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { ROOT } from "../src/main/paths.ts";

const TEXT = "The legislation inadvertently exacerbated the inequalities that it purported to alleviate.";
const SHIPPED = ["LICENSE", "README.md", "bin", "docs", "out", "package.json", "resources"];

const { values, positionals } = parseArgs({
  options: { node: { type: "string", default: process.execPath } },
  allowPositionals: true,
});
const folder = mkdtempSync(join(tmpdir(), "rungs-install-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

const rungs = join(folder, "node_modules", ".bin", "rungs");
const env = {
  ...process.env,
  PATH: dirname(values.node) + delimiter + process.env.PATH,
  RUNGS_HOME: join(folder, "data"),
  BROWSER: "none",
  // `npm run` hands down this checkout's .npmrc, which a user does not have.
  npm_config_ignore_scripts: undefined,
};

const run = (command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe", timeout: 900_000 });

async function step<T>(name: string, work: () => T): Promise<Awaited<T>> {
  const start = performance.now();
  const result = await work();
  console.log(`ok ${name.padEnd(16)} ${Math.round((performance.now() - start) / 1000)} s`);
  return result;
}

const pack = (): string => `./${run("npm", "pack", "--ignore-scripts", "--silent", ROOT).trim()}`;
const source = positionals[0] ?? (await step("npm pack", pack));

await step("npm install", () => {
  writeFileSync(join(folder, "package.json"), "{}");
  run("npm", "install", "--prefer-offline", "--no-audit", source);
  const shipped = readdirSync(join(folder, "node_modules", "rungs")).filter((name) => name !== "node_modules");
  assert.deepEqual(shipped.sort(), SHIPPED);
});

writeFileSync(join(folder, "text.txt"), TEXT);

await step("rungs assess", () => {
  const { sentences } = JSON.parse(run(rungs, "assess", "text.txt", "--json"));
  assert.match(sentences[0].cefr, /^[BC][12]$/);
});

await step("rungs simplify", () => {
  const { output } = JSON.parse(run(rungs, "simplify", "text.txt", "--to", "A2", "--effort", "quick", "--json"));
  assert.match(output, /\w+ \w+/);
});

await step("rungs --browser", async () => {
  const app = spawn(rungs, ["--browser"], { cwd: folder, env, stdio: ["ignore", "pipe", "inherit"], timeout: 120_000 });
  const exited = once(app, "exit");
  try {
    const [line] = await Promise.race([once(createInterface(app.stdout), "line"), exited]);
    const address = /http\S+/.exec(line)?.[0];
    assert(address, "Rungs printed no address.");
    const script = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text())?.[1];
    assert(script, "The page has no script.");
    const reply = await fetch(new URL(script, address));
    assert(reply.ok && (await reply.text()), "The page's script is missing.");
  } finally {
    app.kill();
    await exited;
  }
});
