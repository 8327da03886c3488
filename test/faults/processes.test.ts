import { expect, inject, test } from "vitest";
import { DEFAULT_DIALS } from "../../src/core/controlled/settings.ts";
import { startApp } from "../app.ts";
import { start } from "../engine/start.ts";
import { childrenOf, fileIn, HARD, megabytesOf, rungs, scratch } from "../helpers.ts";

const posix = test.skipIf(process.platform === "win32");

posix("no child outlives a killed app, and its job goes on from the finished paragraphs", async () => {
  const home = scratch();
  rungs(home, ["models", "add", inject("model")]);
  const text = Array.from(
    { length: 4 },
    (_, i) => `The inhabitants subsequently purchased approximately ${i + 20} additional vehicles.`,
  ).join("\n\n");
  let children: number[];
  let first: string | null;
  {
    await using app = await startApp(home);
    await app.choose("Open", fileIn(home, "a.txt", text));
    await app.page.locator(".page").getByText("inhabitants").first().waitFor();
    await app.button("Simplify to B1").click();
    first = await app.page.locator(".card").first().textContent({ timeout: 120_000 });
    children = childrenOf(app.process.pid);
  }
  expect(children).toHaveLength(2);
  await expect.poll(() => children.map(megabytesOf)).toEqual([0, 0]);

  await using app = await startApp(home);
  await app.page.getByRole("tab", { name: "B1" }).click();
  await app.button("Go on").click();
  await app.page.getByText(/paragraph 1 of [123]\b/).waitFor();
  await app.button("Cancel").click();
  await app.button("Go on").waitFor();
  expect(childrenOf(app.process.pid, "writer.js")).toEqual([]);
  expect(await app.page.locator(".card").first().textContent()).toBe(first);
});

posix("memory is flat over 200 rewrites", { timeout: 400_000 }, async () => {
  const { api } = await start();
  const words = HARD.toLowerCase().match(/[a-z]{5,}/g) ?? [];
  const sizes = [];
  for (let i = 0; i < 200; i++) {
    const sentence = `They purchased ${i + 2} books about ${words[i % words.length]}.`;
    await api.preview({ sentence, dials: DEFAULT_DIALS, topic: "", preset: "general", keep: [] });
    if (i === 50 || i === 199) sizes.push(megabytesOf(childrenOf(process.pid, "scorer.js")[0]));
  }
  expect(sizes[1]).toBeLessThan(sizes[0] * 1.15);
});
