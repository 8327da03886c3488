import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { blocksOf } from "../src/core/document/block.ts";
import { parsePlain } from "../src/core/document/plain.ts";
import { ROOT } from "../src/main/paths.ts";

export const EASY =
  "Tom has a small dog. The dog likes to run in the park. Every day they go there after school. They play with a ball. Then they go home and eat.";
export const HARD =
  "The municipality's reluctance to subsidise public transport has exacerbated congestion, notwithstanding compelling evidence that modest investment would yield substantial environmental dividends. Critics contend that such intransigence is symptomatic of a broader institutional malaise.";

export const blocksIn = (text: string) => blocksOf(parsePlain(text).doc);

/** Removed when the test ends. */
export function scratch(): string {
  const folder = mkdtempSync(join(tmpdir(), "rungs-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function fileIn(folder: string, name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function rungs(home: string, args: string[], input?: string) {
  const env = { ...process.env, RUNGS_HOME: home };
  const result = spawnSync(process.execPath, [join(ROOT, "bin", "rungs.js"), ...args], {
    env,
    input,
    encoding: "utf8",
  });
  return {
    ...result,
    rows: () =>
      result.stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line)),
  };
}

/** The living children of a process whose command ends so. Not on Windows. */
export const childrenOf = (pid: number | undefined, ending = ".js"): number[] =>
  execFileSync("ps", ["-A", "-o", "pid=,ppid=,args="], { encoding: "utf8" })
    .split("\n")
    .map((row) => row.trim().split(/\s+/))
    .filter(([, parent, ...command]) => Number(parent) === pid && command.join(" ").endsWith(ending))
    .map(([child]) => Number(child));

/** 0 for a process that has ended. */
export const megabytesOf = (pid: number): number =>
  Number(spawnSync("ps", ["-o", "rss=", "-p", `${pid}`], { encoding: "utf8" }).stdout) / 1024;

/** A server on loopback until the test ends. */
export async function listen(listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(undefined)));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
