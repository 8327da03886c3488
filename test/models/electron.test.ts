import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { _electron } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { ROOT } from "../../src/main/paths.ts";
import { scratch } from "../helpers.ts";

// Importing `electron` would start a download, so its binary is looked for by hand.
const folder = join(ROOT, "node_modules", "electron");
const binary =
  existsSync(join(folder, "path.txt")) && join(folder, "dist", readFileSync(join(folder, "path.txt"), "utf8"));

test.skipIf(!binary)("the desktop window assesses the sample, with no Node and no way out", async () => {
  const app = await _electron.launch({
    executablePath: binary || "",
    args: [ROOT],
    env: { ...process.env, RUNGS_HOME: scratch() },
  });
  onTestFinished(() => app.close());
  const page = await app.firstWindow();
  await expect.poll(() => page.getByTestId("cefr").textContent()).toMatch(/[BC][12]/);
  expect(
    await page.evaluate(() => ["require" in globalThis, "process" in globalThis, window.open("about:blank")]),
  ).toEqual([false, false, null]);
});
