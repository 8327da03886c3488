/** The window, in Chromium through the browser host. */
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { parsePlain } from "../src/core/document/plain.ts";
import { openDatabase } from "../src/main/engine/database.ts";
import { Documents } from "../src/main/engine/documents.ts";
import { Shelf } from "../src/main/engine/shelf.ts";
import { type App, startApp } from "../test/app.ts";
import { quantile, row, seconds, WORK } from "./harness.ts";
import { paragraphsOf, textFile } from "./texts.ts";

interface Timers {
  /** For each key so far: milliseconds to the frame that shows it. */
  painted: number[];
  /** Milliseconds from the next event of a type to the frame that shows an element. */
  until(type: string, selector: string): Promise<number>;
}

function instrument(): void {
  const afterPaint = (): Promise<void> => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const timers: Timers = {
    painted: [],
    async until(type, selector) {
      const { timeStamp } = await new Promise<Event>((done) =>
        addEventListener(type, done, { once: true, capture: true }),
      );
      const before = document.querySelector(selector);
      do await afterPaint();
      while ([null, before].includes(document.querySelector(selector)));
      return performance.now() - timeStamp;
    },
  };
  addEventListener(
    "keydown",
    ({ timeStamp }) => afterPaint().then(() => timers.painted.push(performance.now() - timeStamp)),
    true,
  );
  Object.assign(globalThis, { timers });
}
declare const timers: Timers;

const ms = (time: number): string => `${Math.round(time)} ms`;
const spread = (times: number[]): string => `${Math.round(quantile(times, 0.5))} / ${ms(quantile(times, 0.95))}`;

async function timed({ page }: App, type: string, selector: string, act: () => Promise<unknown>): Promise<number> {
  const time = page.evaluate(([event, shown]) => timers.until(event, shown), [type, selector]);
  await page.waitForTimeout(100);
  await act();
  return time;
}

async function typing({ page }: App): Promise<string> {
  await page
    .locator(".page p")
    .first()
    .click({ position: { x: 60, y: 10 } });
  await page.evaluate(() => timers.painted.splice(0));
  for (let i = 0; i < 4; i++) {
    await page.keyboard.type("unhelpfully elaborate words ", { delay: 110 });
    await page.waitForTimeout(270 + 40 * i);
  }
  return spread(await page.evaluate(() => timers.painted));
}

async function editing(app: App, file: string): Promise<string[]> {
  const { page, button } = app;
  const recent = page.locator(".recent button");
  const level = page.getByTestId("cefr");
  await button("New").click();
  await page.getByText("too little text").waitFor();
  const first = await seconds(() => app.choose("Open", file).then(() => level.waitFor({ timeout: 300_000 })));
  const idle = await typing(app);
  await recent.nth(1).click();
  await page.getByText("too little text").waitFor();
  const again = await timed(app, "click", ".page .phrase", () => recent.first().click());
  await level.waitFor();
  const version = await timed(app, "click", ".row", () => button("Simplify to B1").click());
  await page.locator(".card").first().waitFor({ timeout: 120_000 });
  await page.getByRole("tab", { name: "Original" }).click();
  const busy = await typing(app);
  await button("Cancel")
    .click({ timeout: 1000 })
    .catch(() => {});
  await page.locator(".strip").waitFor({ state: "detached" });
  return [`${first.toFixed(1)} s`, ms(again), idle, busy, ms(version)];
}

function fillLibrary(home: string, data: string | undefined, count: number): void {
  const [database, paragraphs] = [openDatabase(home), paragraphsOf(data)];
  const documents = new Documents(database);
  database.transaction(() => {
    for (let i = 0; i < count; i++)
      documents.create(
        parsePlain(
          paragraphs
            .slice(i % (paragraphs.length - 8))
            .slice(0, 8)
            .join("\n\n"),
        ).doc,
      );
    new Shelf(database).index();
    database.exec("UPDATE shelf SET words = 500");
  })();
  database.close();
}

export async function inWindow(data?: string): Promise<void> {
  const home = mkdtempSync(join(WORK, "home-"));
  fillLibrary(home, data, 5000);
  await using app = await startApp(home, instrument);
  await app.page.locator(".page[contenteditable=true]").waitFor();
  row("Measure", "Time");
  row("From the command to a page to type in, with a browser open", ms(performance.now() - app.started));
  await app.page.getByTestId("cefr").waitFor();
  await app.button("Library").click();
  await app.page.getByText("5,001 texts").waitFor();
  const searches: number[] = [];
  for (const words of ["the", "water", "gov", "people said", "s", "climate change", "school", "new year"])
    searches.push(
      await timed(app, "input", `[data-words="${words}"]`, () => app.page.getByRole("searchbox").fill(words)),
    );
  row(
    "Search 5,000 texts, from key to screen: median / worst",
    `${Math.round(quantile(searches, 0.5))} / ${ms(quantile(searches, 1))}`,
  );

  console.log();
  row(
    "Words",
    "Import, to its level",
    "Open again, to its highlights",
    "Key to paint: median / 95th percentile",
    "The same during a rewrite",
    "Show a version",
  );
  for (const words of [2000, 50_000]) row(words.toLocaleString("en"), ...(await editing(app, textFile(data, words))));
}
