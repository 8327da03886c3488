import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { openDatabase } from "../../src/main/engine/database.ts";
import { Documents } from "../../src/main/engine/documents.ts";
import { Versions } from "../../src/main/engine/versions.ts";
import { ROOT } from "../../src/main/paths.ts";
import { firstLibrary } from "../first-library.ts";
import { fileIn, rungs, scratch } from "../helpers.ts";

test("200 kills while editing, rewriting, importing and migrating lose nothing that was acknowledged", {
  timeout: 600_000,
}, async () => {
  const [old, folder] = [scratch(), join(scratch(), "library")];
  firstLibrary(old, 150);
  const seen = new Set<string>();
  for (const [round, delay] of [...(await fc.sample(fc.noBias(fc.nat(60)), 200))].entries()) {
    if (round % 4 === 0) {
      rmSync(folder, { recursive: true, force: true });
      cpSync(old, folder, { recursive: true });
    }
    const worker = spawn(process.execPath, [join(import.meta.dirname, "worker.ts"), folder, `${round}`], {
      env: { ...process.env, NODE_COMPILE_CACHE: join(ROOT, ".cache", "compiled") },
      stdio: ["ignore", "pipe", "inherit"],
    });
    let said = "";
    worker.stdout.on("data", (data) => (said += data));
    await once(worker.stdout, "data");
    await sleep(delay);
    worker.kill("SIGKILL");
    expect((await once(worker, "close"))[1]).toBe("SIGKILL");

    const last = (what: string) => said.match(new RegExp(`(?<=${what} )\\S+(?=\n)`, "g"))?.at(-1);
    seen.add(said.trim().split("\n").at(-1)?.split(" ")[0] ?? "");
    const database = openDatabase(folder);
    const count = (sql: string) => database.prepare(`SELECT count(*) FROM ${sql}`).pluck().get();
    expect([database.pragma("integrity_check", { simple: true }), database.pragma("foreign_key_check")]).toEqual([
      "ok",
      [],
    ]);
    expect(count("suggestions")).toBe(450);
    expect([count("pictures"), count("word_files")]).toEqual(Array(2).fill(count("documents WHERE file NOT NULL")));
    const documents = new Documents(database);
    const kept = {
      edited: documents.get("d0").title,
      rewrote: new Versions(database).suggestion({ documentId: "d0", target: "A2" }, "b1")?.source,
    };
    for (const [what, value] of Object.entries(kept))
      if (last(what)) expect(Number(value)).toBeGreaterThanOrEqual(Number(last(what)));
    if (last("imported")) expect(documents.get(last("imported") ?? "").file).toBe("a.docx");
    database.close();
  }
  expect([...seen].sort()).toEqual(["edited", "imported", "rewrote", "started"]);
});

test("a killed command goes on without redoing its finished paragraphs", async () => {
  const home = scratch();
  const text = Array.from(
    { length: 6 },
    (_, i) => `The inhabitants subsequently purchased approximately ${i + 20} additional vehicles.`,
  ).join("\n\n");
  const [output, journal] = [join(home, "out.txt"), join(home, "out.txt.unfinished")];
  const args = ["simplify", fileIn(home, "a.txt", text), "--to", "A1", "-o", output];
  const first = spawn(process.execPath, [join(ROOT, "bin", "rungs.js"), ...args], {
    env: { ...process.env, RUNGS_HOME: home },
    stdio: "ignore",
  });
  await expect.poll(() => existsSync(journal) && readFileSync(journal, "utf8").length > 0, { interval: 10 }).toBe(true);
  first.kill("SIGKILL");
  await once(first, "exit");
  const left = 6 - readFileSync(journal, "utf8").trim().split("\n").length;
  expect(rungs(home, args).stderr).toContain(`paragraph 1 of ${left}`);
  expect([readFileSync(output, "utf8").match(/bought/g)?.length, existsSync(journal)]).toEqual([6, false]);
});
