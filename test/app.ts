import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Locator, type Page } from "playwright-core";
import { ROOT } from "../src/main/paths.ts";

export interface App extends AsyncDisposable {
  page: Page;
  process: ChildProcess;
  /** When the command was given, by `performance.now`. */
  started: number;
  /** Errors in the page, and addresses outside the app that it asked for. */
  trouble: string[];
  button(name: string | RegExp): Locator;
  /** Gives files or a folder to the chooser that a button opens. */
  choose(button: string, paths: string | string[]): Promise<void>;
  /** The file that clicking on something saves. */
  saved(trigger: Locator): Promise<Buffer>;
  /** Waits for the simplifying that has just been started. */
  simplified(): Promise<void>;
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
  const browser = await chromium.launch({ executablePath: findChromium() });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 720 },
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
  });
  const started = performance.now();
  const app = spawn(process.execPath, [join(ROOT, "bin", "rungs.js"), "--browser"], {
    env,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(app, "exit");
  const [line] = await once(createInterface(app.stdout), "line");
  const address = line.slice(line.indexOf("http"));
  const trouble: string[] = [];
  page.on("pageerror", (error) => trouble.push(error.message));
  page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
  page.on(
    "request",
    (request) =>
      request.url().startsWith(address) || /^(?:blob|data):/.test(request.url()) || trouble.push(request.url()),
  );
  if (beforePage) await page.addInitScript(beforePage);
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(address);
  const button: App["button"] = (name) => page.getByRole("button", { name, exact: true });
  return {
    started,
    button,
    async choose(name, paths) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(name).click()]);
      await chooser.setFiles(paths);
    },
    async saved(trigger) {
      const [download] = await Promise.all([page.waitForEvent("download", { timeout: 150_000 }), trigger.click()]);
      return readFileSync(await download.path());
    },
    async simplified() {
      await page.locator(".version").waitFor();
      await page.locator(".strip").waitFor({ state: "detached", timeout: 150_000 });
    },
    page,
    process: app,
    trouble,
    async [Symbol.asyncDispose]() {
      app.kill("SIGKILL");
      await Promise.all([exited, browser.close()]);
    },
  };
}
