/** Speed of assessing, through the command line and the window, on news articles that the models were not trained on. */
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../src/core/numbers.ts";
import { wordsOf } from "../src/core/text/word.ts";
import { type App, startApp } from "../test/app.ts";
import { type Onestop, readRows } from "../training/rows.ts";
import { quantile, RUNGS, row, rungs, seconds, WORK } from "./harness.ts";

/** A file of about `words` words in which no paragraph comes twice, so that no cache helps. */
function textFile(data: string, words: number): string {
  const articles = ["dev", "train"].flatMap((split) => readRows<Onestop>(`${data}/levels/onestop.${split}.jsonl`));
  let count = 0;
  const paragraphs = articles
    .flatMap((article) => article.paragraphs.map(({ advanced }) => advanced))
    .filter((paragraph) => {
      count += wordsOf(paragraph).length;
      return paragraph && count <= words;
    });
  const file = join(WORK, `${words}.txt`);
  writeFileSync(file, paragraphs.join("\n\n"));
  return file;
}

/** The command's and its scorer's peak memory, added up. */
function peakMegabytes(file: string): { time: number; megabytes: number } {
  const log = join(mkdtempSync(join(WORK, "memory-")), "peak");
  const probe = `import {writeFileSync as w} from "node:fs"; setInterval(() => w(${JSON.stringify(log)} + process.pid, "" + process.resourceUsage().maxRSS), 100).unref(); process.on("exit", () => w(${JSON.stringify(log)} + process.pid, "" + process.resourceUsage().maxRSS))`;
  const env = { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(probe)}` };
  const started = performance.now();
  execFileSync(process.execPath, [RUNGS, "assess", file, "--json", "--no-phrases"], { env, stdio: "ignore" });
  const time = (performance.now() - started) / 1000;
  return {
    time,
    megabytes: Math.round(sum(globSync(`${log}*`).map((name) => Number(readFileSync(name, "utf8")))) / 1024),
  };
}

async function opening({ page }: App, file: string): Promise<number> {
  await page.getByRole("button", { name: "New", exact: true }).click();
  await page.getByText("too little text").waitFor();
  return seconds(async () => {
    await page.locator("nav input[type=file]").setInputFiles(file);
    await page.waitForFunction(
      () => document.querySelector(".page .phrase") && document.querySelector("[data-testid=cefr]"),
      undefined,
      { timeout: 300_000 },
    );
  });
}

/** Milliseconds from a keystroke to the engine's reply with the sentence's new score, and to the frame that shows the key. */
async function typing({ page }: App): Promise<{ scored: number[]; painted: number[] }> {
  await page
    .locator(".page p")
    .first()
    .click({ position: { x: 60, y: 10 } });
  await page.waitForTimeout(3000);
  const [scored, painted]: number[][] = [[], []];
  for (const key of "unhelpfully elaborate words") {
    const times = page.evaluate(() => (globalThis as unknown as { timeNextKey(): Promise<number[]> }).timeNextKey());
    await page.waitForTimeout(120);
    await page.keyboard.type(key);
    const [score, paint] = await times;
    scored.push(score);
    painted.push(paint);
  }
  return { scored, painted };
}

function instrument(): void {
  let replied = (): void => {};
  const Socket = WebSocket;
  globalThis.WebSocket = class extends Socket {
    constructor(url: string | URL) {
      super(url);
      this.addEventListener("message", ({ data }) => data.includes('"cefrScore"') && replied());
    }
  };
  const timeNextKey = async (): Promise<number[]> => {
    const { timeStamp } = await new Promise<Event>((resolve) => addEventListener("keydown", resolve, { once: true }));
    const since = (start: (done: () => void) => void) =>
      new Promise<number>((resolve) => start(() => resolve(performance.now() - timeStamp)));
    return Promise.all([
      since((done) => (replied = done)),
      since((done) => requestAnimationFrame(() => setTimeout(done))),
    ]);
  };
  Object.assign(globalThis, { timeNextKey });
}

export async function speed(data: string): Promise<void> {
  row("Measure", "Time");
  const page = textFile(data, 400);
  const cold: number[] = [];
  for (let i = 0; i < 5; i++) cold.push(await seconds(() => rungs("assess", page)));
  row("`rungs assess`, 400 words, cold start", `${quantile(cold, 0.5).toFixed(2)} s`);
  row(
    "The same with `--json`, which adds every sentence's phrases",
    `${(await seconds(() => rungs("assess", page, "--json"))).toFixed(2)} s`,
  );
  const [small, large] = [10_000, 100_000].map((words) => peakMegabytes(textFile(data, words)));
  row("10,000 words, `--json --no-phrases`", `${small.time.toFixed(1)} s, ${small.megabytes} MB`);
  row("100,000 words", `${(large.time / small.time).toFixed(1)} times that, ${large.megabytes} MB`);

  await using app = await startApp(mkdtempSync(join(WORK, "home-")), instrument);
  await app.page.getByTestId("cefr").waitFor();
  for (const words of [1000, 20_000]) {
    const label = `Window, ${words.toLocaleString("en")} words`;
    row(
      `${label}: from opening to its level and first highlights`,
      `${(await opening(app, textFile(data, words))).toFixed(2)} s`,
    );
    const { scored, painted } = await typing(app);
    const spread = (times: number[]): string =>
      `${Math.round(quantile(times, 0.5))} / ${Math.round(quantile(times, 0.95))} ms`;
    row(`${label}: an edited sentence is scored again, median / 95th percentile`, spread(scored));
    row(`${label}: a keystroke is painted`, spread(painted));
  }
}
