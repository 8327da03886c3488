import { readFileSync } from "node:fs";
import { expect, inject, test } from "vitest";
import { startApp } from "../app.ts";
import { EASY, fileIn, HARD, scratch } from "../helpers.ts";

test("a teacher simplifies a text, decides, and finds it all again after a kill", async () => {
  const home = scratch();
  let decided: string[];
  {
    await using app = await startApp(home);
    const { page } = app;
    const button = (name: string | RegExp) => page.getByRole("button", { name, exact: true });
    await expect.poll(() => page.getByTestId("cefr").textContent()).toMatch(/B2|C1|C2/);
    await page.locator(".page .phrase").first().click();
    await page.getByText(/Rare word: /).waitFor();
    const original = await page.locator(".page").textContent();

    await button("Simplify to B1").click();
    await page.getByText("Simplifying needs a model").waitFor();
    await page.getByLabel("Already have a model?").fill(inject("model"));
    await button("Add").click();
    await page.getByText(/^Use SmolLM2/).waitFor();
    await button("Back to the text").click();
    await button("Simplify to B1").click();
    await page.getByText(/paragraph \d of 3/).waitFor();

    await page.getByRole("tab", { name: "Original" }).click();
    await page.locator(".page").press("ControlOrMeta+End");
    await page.keyboard.type(" It is fun.");
    await page.getByRole("tab", { name: "B1" }).click();
    await button("Cancel").waitFor({ state: "detached", timeout: 150_000 });
    const cards = page.getByRole("article");
    expect(await cards.count()).toBe(3);

    const card = cards.nth(
      (await cards.evaluateAll((all) => all.map((one) => !!one.querySelector("ins")))).indexOf(true),
    );
    const [added] = await card.locator("ins").allTextContents();
    await card.getByRole("button", { name: "Reject" }).click();
    await card.getByText("Rejected").waitFor();
    await page.keyboard.press("ControlOrMeta+z");
    await card.getByRole("button", { name: "Accept" }).click();
    await card.getByText("Accepted").waitFor();
    const accepted = await card.locator(".words").innerText();
    expect(accepted).toContain(added.trim());

    await button("Save as").click();
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("menuitem", { name: /Markdown/ }).click(),
    ]);
    expect(readFileSync(await download.path(), "utf8")).toSatisfy(
      (text: string) => text.startsWith("# Why cities") && text.includes(accepted),
    );
    expect(await page.getByLabel("Original text").textContent()).toBe(`${original} It is fun.`);
    decided = await cards.allTextContents();
    expect(app.trouble).toEqual([]);
  }

  await using app = await startApp(home);
  await app.page.getByText("It is fun.").waitFor();
  await app.page.getByRole("tab", { name: "B1" }).click();
  expect(await app.page.getByRole("article").allTextContents()).toEqual(decided);
});

test("typed, pasted and opened texts get a level or a reason, and stay text", async () => {
  const home = scratch();
  await using app = await startApp(home);
  const { page } = app;
  async function paste(text: string): Promise<void> {
    await page.evaluate((content) => navigator.clipboard.writeText(content), text);
    await page.locator(".page").press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
  }
  await page.getByTestId("cefr").waitFor();
  await page.getByRole("button", { name: "New", exact: true }).click();
  await page.getByText("too little text").waitFor();
  await page.locator(".page").pressSequentially("They exacerbated the malaise.");
  await page.locator(".page .phrase", { hasText: "malaise" }).waitFor();

  await paste("Los niños caminan a la escuela cada mañana con su abuela y juegan en el parque.");
  await page.getByText("does not look like English").waitFor();
  await paste(`${HARD.replace(/(.{1,60})(?: |$)/g, "$1\n")}\n${HARD.replace(/(.{1,60})(?: |$)/g, "$1\n")}`);
  await expect.poll(() => page.locator(".page p").allTextContents()).toEqual([HARD, HARD]);

  const open = (name: string, content: string) =>
    page.locator("nav input[type=file]").setInputFiles(fileIn(home, name, content));
  await open("a.md", `${EASY} <img src=x onerror=alert(1)> ![a dog](http://127.0.0.1:9/dog.png)`);
  await page.getByText("Picture: a dog").waitFor();
  await expect.poll(() => page.getByTestId("cefr").textContent()).toMatch(/A[12]/);
  await open("b.txt", "PK\x03\x04\0\0");
  await page.getByText(/b.txt: This file does not hold plain text/).waitFor();
  expect(app.trouble).toEqual([]);

  app.process.kill("SIGKILL");
  await page.locator(".page").pressSequentially("More");
  await page.getByText("Your latest changes are not saved").waitFor();
  expect(await page.locator(".page").textContent()).toContain("More");
});
