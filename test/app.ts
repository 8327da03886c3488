import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Page } from "playwright-core";
import { ROOT } from "../src/main/paths.ts";

export interface App extends AsyncDisposable {
  page: Page;
  process: ChildProcess;
  /** Errors in the page, and addresses outside the app that it asked for. */
  trouble: string[];
}

export function findChromium(): string | undefined {
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );
  const installed = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  ];
  return process.env.CHROMIUM ?? [...onPath, ...installed].find((path) => existsSync(path));
}

/** Starts `rungs --browser` on the library in `home`, and opens it in Chromium. Disposing kills it without warning. */
export async function startApp(home: string, beforePage?: () => void): Promise<App> {
  const env = { ...process.env, RUNGS_HOME: home, BROWSER: "none" };
  const app = spawn(process.execPath, [join(ROOT, "bin", "rungs.js"), "--browser"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(app, "exit");
  const [[line], browser] = await Promise.all([
    once(createInterface(app.stdout), "line"),
    chromium.launch({ executablePath: findChromium() }),
  ]);
  const address = line.slice(line.indexOf("http"));
  const page = await browser.newPage({
    viewport: { width: 1280, height: 760 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const trouble: string[] = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on(
    "request",
    (request) =>
      request.url().startsWith(address) || /^(?:blob|data):/.test(request.url()) || trouble.push(request.url()),
  );
  if (beforePage) await page.addInitScript(beforePage);
  await page.goto(address);
  return {
    page,
    process: app,
    trouble,
    async [Symbol.asyncDispose]() {
      app.kill("SIGKILL");
      await Promise.all([exited, browser.close()]);
    },
  };
}
