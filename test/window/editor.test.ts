import { expect, test } from "vitest";
import { startApp } from "../app.ts";
import { EASY, fileIn, HARD, scratch } from "../helpers.ts";

test("a teacher simplifies a text, decides, and finds it all again after a kill", async () => {
  const home = scratch();
  let decided: string[];
  {
    await using app = await startApp(home);
    const { page, button } = app;
    await expect.poll(() => page.getByTestId("cefr").textContent()).toMatch(/B2|C1|C2/);
    const original = await page.locator(".page").textContent();
    await button("Simplify to B1").click();
    await page.getByText(/paragraph \d of 3/).waitFor();
    await page.getByRole("tab", { name: "Original" }).click();
    await page.locator(".page").press("ControlOrMeta+End");
    await page.keyboard.type(" It is fun.");
    await page.getByRole("tab", { name: "B1" }).click();
    await app.simplified();
    expect(await page.getByTestId("writers").textContent()).toMatch(/built-in rewriter.*model will do better/);

    await page.keyboard.press("F8");
    const card = page.locator(".card").first();
    await page.keyboard.press("Enter");
    await card.getByText("Accepted").waitFor();
    await page.keyboard.press("ControlOrMeta+z");
    await card.getByRole("button", { name: "Reject" }).click();
    await card.getByText("Rejected").waitFor();
    await button("History").click();
    await button("Restore step 2").click();
    await card.getByText("Accepted").waitFor();
    const accepted = await card.locator(".words").last().innerText();

    await button("Save as").click();
    const saved = (await app.saved(page.getByRole("menuitem", { name: /Markdown/ }))).toString();
    expect(saved).toSatisfy((text: string) => text.startsWith("# Why cities") && text.includes(accepted));
    expect(await page.getByLabel("Original text").textContent()).toBe(`${original} It is fun.`);
    decided = await page.locator(".card").allTextContents();
    expect(app.trouble).toEqual([]);
  }

  await using app = await startApp(home);
  const { page } = app;
  await page.getByText("It is fun.").waitFor();
  await page.getByRole("tab", { name: "B1" }).click();
  await expect.poll(() => page.locator(".card").allTextContents()).toEqual(decided);
  await page.getByRole("tab", { name: "Original" }).click();
  await page
    .locator(".page p")
    .first()
    .click({ position: { x: 2, y: 12 } });
  await page.keyboard.type("Today ");
  await page.getByRole("tab", { name: "B1" }).click();
  await page.getByText("1 paragraph of this version is out of date").waitFor();

  const second = await page.locator(".card").first().textContent();
  await page.getByRole("tab", { name: "Original" }).click();
  await page.locator(".page p").nth(1).click({ clickCount: 3 });
  for (const key of ["ControlOrMeta+x", "ControlOrMeta+End", "Enter", "ControlOrMeta+v"])
    await page.keyboard.press(key, { delay: 50 });
  await page.getByRole("tab", { name: "B1" }).click();
  await expect.poll(() => page.locator(".card").last().textContent()).toBe(second);
});

test("hard phrases are dealt with by keyboard, and the decisions last", async () => {
  const home = scratch();
  let left: number;
  {
    await using app = await startApp(home);
    const { page, button } = app;
    const count = async () =>
      Number((await page.getByRole("tab", { name: /Hard phrases \(/ }).textContent())?.match(/\d+/));
    left = await count();
    for (const action of ["Explain in brackets", "Dismiss", "Keep this word", "My class knows it"]) {
      await page.keyboard.press("F8");
      await button(action).press("Enter");
      await expect.poll(count).toBe(--left);
    }
    await page.locator(".page .phrase", { hasText: "considerably" }).click();
    await button("much").click();
    await expect.poll(count).toBe(--left);

    await page.keyboard.press("ControlOrMeta+f");
    await page.keyboard.type("600 trees");
    await page.getByLabel("Replace with").fill("$5 of trees");
    await button("All").click();
    await expect
      .poll(() => page.locator(".page").textContent())
      .toMatch(/of \$5 of trees.*Saplings \(young tree.*much faster/);
    await page.getByTestId("saved").getByText("Saved").waitFor();
  }
  await using app = await startApp(home);
  await app.page.getByRole("tab", { name: `Hard phrases (${left})` }).waitFor();
});

test("typed, pasted and opened texts get a level or a reason, and stay text", async () => {
  const home = scratch();
  await using app = await startApp(home);
  const { page } = app;
  async function paste(content: Record<string, string>): Promise<void> {
    await page.evaluate((item) => navigator.clipboard.write([new ClipboardItem(item)]), content);
    await page.locator(".page").press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
  }
  await page.getByTestId("cefr").waitFor();
  await app.button("New").click();
  await page.getByText("too little text").waitFor();
  await page.locator(".page").pressSequentially("They exacerbated the malaise.");
  await page.locator(".page .phrase", { hasText: "malaise" }).waitFor();

  await paste({ "text/plain": "Los niños caminan a la escuela cada mañana con su abuela y juegan en el parque." });
  await page.getByText("does not look like English").waitFor();
  const wrapped = HARD.replace(/(.{1,60})(?: |$)/g, "$1\n");
  await paste({ "text/plain": `${wrapped}\n${wrapped}` });
  await expect.poll(() => page.locator(".page p").allTextContents()).toEqual([HARD, HARD]);
  await paste({
    "text/html":
      '<h2>Kit</h2><ul><li><span style="font-weight:700">A lead</span></li></ul><img src="http://127.0.0.1:9/a.png" alt="a cat">',
    "text/plain": "Kit\nA lead",
  });
  await page.locator(".page li strong", { hasText: "A lead" }).waitFor();

  await app.choose(
    "Open",
    fileIn(home, "a.md", `${EASY} <img src=x onerror=alert(1)> ![a dog](http://127.0.0.1:9/dog.png)`),
  );
  await page.getByText("Picture: a dog").waitFor();
  await expect.poll(() => page.getByTestId("cefr").textContent()).toMatch(/A[12]/);
  await app.choose("Open", fileIn(home, "b.txt", "ab\x03\x04\0\0"));
  await page.getByText(/b.txt: This file does not hold plain text/).waitFor();
  expect(app.trouble).toEqual([]);

  app.process.kill("SIGKILL");
  await page.locator(".page").pressSequentially("More");
  await page.getByText("Your latest changes are not saved").waitFor();
  expect(await page.locator(".page").textContent()).toContain("More");
});
