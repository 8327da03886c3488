import { mkdirSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { startApp } from "../app.ts";
import { EASY, fileIn, scratch } from "../helpers.ts";

/** With SCREENSHOTS set to a folder, each screen is saved there too. */
test("axe finds nothing serious on any screen, in light or dark, and nothing overflows 1280×720", {
  timeout: 400_000,
}, async () => {
  const [home, folder, shots] = [scratch(), scratch(), process.env.SCREENSHOTS];
  fileIn(folder, "dog.txt", EASY);
  fileIn(folder, "broken.pdf", "%PDF-");
  if (shots) mkdirSync(shots, { recursive: true });
  await using app = await startApp(home);
  const { page, button } = app;
  await page.evaluate(axe.source);
  await page.addStyleTag({ content: "* { transition: none !important }" });
  const found: string[] = [];
  async function check(name: string, ready: string | RegExp): Promise<void> {
    await page.getByText(ready).filter({ visible: true }).first().waitFor();
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
      const { violations } = await page.evaluate(() =>
        (globalThis as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] }),
      );
      for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical"))
        found.push(`${name}, ${colorScheme}: ${id} in ${nodes[0].html} ${nodes[0].failureSummary}`);
      if (shots) await page.screenshot({ path: join(shots, `${name}-${colorScheme}.png`) });
    }
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) found.push(`${name} overflows`);
  }
  const tab = (name: string) => page.getByRole("tab", { name }).click();
  const close = () => page.keyboard.press("Escape");

  await page.locator(".page .phrase", { hasText: "pioneered" }).click();
  await check("editor", "Replace with");
  await page.keyboard.press("F8");
  await page.keyboard.press("ControlOrMeta+f");
  await page.keyboard.type("forest");
  await page.keyboard.press("Enter");
  await check("phrases", /\d found/);
  await close();
  await button("Rewriting options").click();
  await check("options", "Try them on");
  await close();
  await button("Simplify to B1").click();
  await check("working", /paragraph \d/);
  await app.simplified();
  await check("review", /Before/);
  await page.locator(".sentence[tabindex='0']").first().click();
  await check("sentence", "The original");
  await button("Edit").nth(1).click();
  await page.getByLabel("Your wording").fill("Volunteers can plant a forest of 900 trees in one weekend.");
  await button("Use my wording").click();
  await button("Whole paragraph").click();
  await button("How this was chosen").first().click();
  await page.getByText("Changes", { exact: true }).click();
  await check("changes", "Check:");
  await page.getByText("Finished text").click();
  await button("Save as").click();
  await check("finished", "Copy with formatting");
  await close();
  await button("History").click();
  await check("history", "As it is now");
  await close();
  await button("Class pack").click();
  await check("pack", "Source credit");
  await tab("Word bank");
  await check("bank", "saplings");
  await tab("Questions");
  await page.getByRole("combobox", { name: "Add your own question" }).click();
  await page.getByRole("option").first().click();
  await page.getByRole("textbox", { name: "Question" }).fill("How many trees can they plant?");
  await page.getByRole("textbox", { name: "Answer" }).fill("600");
  await check("questions", "may no longer answer");
  await close();
  await button("Library").click();
  await app.choose("Grade a folder", folder);
  await check("folder", "1 text added");
  await button("Done").click();
  await check("library", "2 texts");
  await page.getByText("Trash", { exact: true }).click();
  await check("trash", "The trash is empty");
  await button("Settings").click();
  await button("New class").click();
  await check("settings", "Name");
  await button("Keyboard shortcuts").click();
  await check("shortcuts", "Find and replace");
  await close();
  await button(/^Models/).click();
  await check("models", "Recommended");
  await button("New").click();
  await app.choose("Open", join(folder, "broken.pdf"));
  await check("empty", /broken\.pdf: /);
  expect(found).toEqual([]);
  expect(app.trouble).toEqual([]);
});
