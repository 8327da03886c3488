import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openBytes } from "../../src/main/formats/file.ts";
import { startApp } from "../app.ts";
import { pdfOf, text } from "../formats/pdf-files.ts";
import { docx, field, note, noteMark, p, partOf, picture, r, rejected } from "../formats/word-files.ts";
import { EASY, fileIn, HARD, scratch } from "../helpers.ts";

const SENTENCES = [
  "The inhabitants subsequently purchased approximately 40 additional vehicles.",
  "Numerous individuals frequently require considerable assistance.",
  "Consequently, the authorities constructed a sufficient quantity of roads.",
];

test("a teacher makes three printed levels from a PDF in four clicks", async () => {
  const home = scratch();
  await using app = await startApp(home);
  const pdf = pdfOf([[...text(72, 80, "New roads", { size: 20 }), ...text(72, 120, SENTENCES.join("\n"))]]);
  await app.choose("Open", fileIn(home, "roads.pdf", pdf));
  await app.page.locator(".page h1", { hasText: "New roads" }).waitFor();
  await app.button("Class pack").click();
  const file = await app.saved(app.button("Make the pack"));

  const pack = (await openBytes("pack.pdf", file)).text;
  expect(pack).toMatch(/bought about 40[\s\S]*Teacher’s sheet/);
  expect(pack.slice(0, pack.indexOf("Teacher’s sheet"))).not.toMatch(/\b[AB][12]\b/);
  expect(pack.match(/ 40 /g)).toHaveLength(3);
  expect(await app.page.getByRole("tablist", { name: "Versions", includeHidden: true }).textContent()).toBe(
    "OriginalA2B1B2",
  );
  expect(app.trouble).toEqual([]);
});

test("an editor returns the client's Word file with tracked changes", async () => {
  const home = scratch();
  const source = docx(
    p(r(SENTENCES[0], "<w:i/>"), noteMark(1), ` ${SENTENCES[1]} `, field("ADDIN CITATION", "(Survey, 2020)")) +
      p(picture()),
    {
      footnotes: note(1, "A note."),
    },
  );
  await using app = await startApp(home);
  const { page, button } = app;
  await button("Settings").click();
  await page.getByLabel("Your name on tracked changes").fill("Teacher");
  await app.choose("Open", fileIn(home, "report.docx", source));
  await page.locator(".page img[src^='data:image/png']").waitFor();
  await button("Simplify to B1").click();
  await app.simplified();

  await page.locator(".sentence").first().click();
  await page.locator(".card").getByRole("button", { name: "Edit" }).click();
  await page.getByLabel("Your wording").fill("The people later bought about 14 more cars.");
  await button("Use my wording").click();
  await page.locator(".card mark", { hasText: "14" }).first().waitFor();
  await button("Save as").click();
  const file = await app.saved(page.getByRole("menuitem", { name: "Word with tracked changes" }));

  const read = async (bytes: Uint8Array) => (await openBytes("a.docx", bytes)).text;
  expect(await read(rejected(file))).toBe(await read(source));
  expect(await read(file)).toMatch(/^The people later bought about 14 more cars\.\uFFFC .*\(Survey, 2020\)/);
  expect(partOf(file)).toMatch(/<w:ins [^>]*w:author="Teacher"/);
  expect(partOf(file, "comments")).toMatch(/40.* became .*14/);
  expect(partOf(file, "footnotes")).toBe(partOf(source, "footnotes"));

  await button("Restore the original").first().click();
  await page.locator(".card mark").first().waitFor({ state: "detached" });
  expect(app.trouble).toEqual([]);
});

test("a teacher grades a folder, saves its report, and finds a text again", async () => {
  const [home, folder] = [scratch(), scratch()];
  mkdirSync(join(folder, "unit 2"));
  fileIn(folder, "=dog.txt", EASY);
  fileIn(folder, "broken.docx", "PK\x03\x04broken");
  fileIn(folder, "~$lock.docx", "x");
  fileIn(join(folder, "unit 2"), "roads.docx", docx(p(HARD)));
  await using app = await startApp(home);
  const { page, button } = app;
  await button("Library").click();
  await app.choose("Grade a folder", folder);
  await page.getByText("2 texts added to the library. 1 file could not be read.").waitFor();
  const csv = (await app.saved(button("Report as CSV"))).toString();
  for (const row of [/'=dog\.txt.*A[12]/, /unit 2\/roads\.docx.*C[12]/, /broken\.docx.*damaged/])
    expect(csv).toMatch(row);
  await button("Done").click();

  await page.getByRole("searchbox").fill("congest");
  await expect
    .poll(() => page.locator("tbody tr").allTextContents())
    .toEqual([expect.stringMatching(/exacerbated congestion.*C[12]/)]);
  await page
    .locator("tbody")
    .getByRole("button", { name: /^The municipality/ })
    .click();
  await page.locator(".page .phrase", { hasText: "malaise" }).waitFor();
  expect(app.trouble).toEqual([]);
});
