// Gets Rungs ready to run. Plain JavaScript that any Node can start, in a checkout with nothing installed.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readdirSync, statSync } from "node:fs";
import { constants } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = dirname(dirname(fileURLToPath(import.meta.url)));

const NODE = 24;
const windows = process.platform === "win32";
const checkout = existsSync(join(root, "src"));

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Set-up talks on standard error, so that a command's own output stays clean. */
function succeeds(command, args, options) {
  return spawnSync(command, args, { cwd: root, stdio: ["ignore", 2, 2], ...options }).status === 0;
}

/** An installed copy may be read-only, and is replaced on each update, so it uses the user's cache. */
async function cacheFolder() {
  if (checkout) return join(root, ".cache");
  const { default: envPaths } = await import("env-paths");
  return envPaths("Rungs", { suffix: "" }).cache;
}

/** On an old Node, runs this same command again on a new one, and never returns. */
export async function ensureNode() {
  if (Number(process.versions.node.split(".")[0]) >= NODE) return;
  const prefix = join(await cacheFolder(), "node");
  const node = windows ? join(prefix, "node.exe") : join(prefix, "bin", "node");
  if (!existsSync(node)) {
    if (!succeeds("micromamba", ["--version"], { stdio: "ignore" }))
      fail(
        `Rungs needs Node ${NODE} or newer, and this is Node ${process.versions.node}. Install it from https://nodejs.org, then try again.`,
      );
    console.error(`Fetching Node ${NODE} from conda-forge, once…`);
    if (
      !succeeds("micromamba", [
        "create",
        "--quiet",
        "--yes",
        "--prefix",
        prefix,
        "--channel",
        "conda-forge",
        `nodejs=${NODE}`,
      ])
    )
      fail(`Node ${NODE} could not be fetched. Install it from https://nodejs.org, then try again.`);
  }
  const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
  const child = spawn(node, process.argv.slice(1), { stdio: "inherit", env });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  await new Promise(() =>
    child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code)),
  );
}

function changedAt(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return 0;
  return Math.max(
    stats.mtimeMs,
    ...(stats.isDirectory() ? readdirSync(path).map((name) => changedAt(join(path, name))) : []),
  );
}

const isOlder = (result, sources) =>
  sources.some((source) => changedAt(join(root, source)) > changedAt(join(root, result)));

/** In a checkout, installs and builds whatever is missing or out of date. */
export function ensureBuilt() {
  if (!checkout) {
    if (!existsSync(join(root, "out", "main", "cli.js")))
      fail("This copy of Rungs was packed before it was built. Pack it with `npm run tarball`, and install it again.");
    return;
  }
  if (isOlder("node_modules/.package-lock.json", ["package-lock.json"])) {
    console.error("Installing what Rungs needs, once…");
    if (!succeeds("npm", ["ci", "--ignore-scripts", "--include=dev", "--loglevel=error"], { shell: windows }))
      fail("The install failed. Check the network, then try again.");
  }
  if (isOlder("out/renderer/index.html", ["src", "resources", "electron.vite.config.ts", "package-lock.json"])) {
    const builder = join(root, "node_modules", "electron-vite", "bin", "electron-vite.js");
    if (!succeeds(process.execPath, [builder, "build", "--logLevel", "error"])) fail("The build failed.");
  }
}
