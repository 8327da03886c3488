import { execSync } from "node:child_process";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { makeModel } from "../scripts/gguf/makers.ts";
import { ROOT } from "../src/main/paths.ts";
import { findChromium } from "./app.ts";

declare module "vitest" {
  interface ProvidedContext {
    model: string;
  }
}

/** Gets the two things that the tests need and npm does not bring: a browser, and a real small GGUF model. */
export default async function setup(project: TestProject): Promise<void> {
  if (!findChromium()) {
    const debianRoot = process.getuid?.() === 0 && process.platform === "linux";
    const install = debianRoot
      ? "apt-get update -qq && apt-get install -y -qq chromium"
      : "npx playwright-core install chromium-headless-shell";
    execSync(install, {
      stdio: ["ignore", "ignore", "inherit"],
      env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
    });
  }
  project.provide("model", await makeModel("test", join(ROOT, ".cache", "models")));
}
