import { createCanvas } from "@napi-rs/canvas";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { parseHTML } from "linkedom";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { describe, expect, it } from "vitest";
import type { Picture } from "../../src/core/document/contents.ts";
import type { DocNode } from "../../src/core/document/node.ts";
import { parsePlain } from "../../src/core/document/plain.ts";
import { sum } from "../../src/core/numbers.ts";
import { gridOf } from "../../src/core/print/grid.ts";
import { classPack } from "../../src/core/print/pack.ts";
import { DEFAULT_PAPER, type Paper, pageOf } from "../../src/core/print/paper.ts";
import { heading, type Printout, paragraph, plainPrintout, table } from "../../src/core/print/printout.ts";
import { Problem } from "../../src/core/problem.ts";
import { print } from "../../src/main/formats/print/print.ts";

const printoutOf = (content: DocNode[], pictures: Record<string, Picture> = {}): Printout =>
  plainPrintout({ doc: { type: "doc", content }, pictures: new Map(Object.entries(pictures)) });
const image = (picture: string, width?: number): DocNode[] => [
  { type: "image", attrs: { picture, alt: `A ${picture}`, width } },
];
const link = (text: string, href: string): DocNode[] => [
  { type: "text", text, marks: [{ type: "link", attrs: { href } }] },
];
const steps = (start: number, ...items: string[]): DocNode => ({
  type: "orderedList",
  attrs: { start },
  content: items.map((item) => ({ type: "listItem", content: [paragraph(item)] })),
});
const note = (label: string, text: string): DocNode => ({ type: "note", attrs: { label }, content: [paragraph(text)] });

async function pdf(printout: Printout, paper: Partial<Paper> = {}) {
  const data = new Uint8Array(await print(printout, "pdf", { ...DEFAULT_PAPER, ...paper }));
  const file = await getDocument({ data, verbosity: 0 }).promise;
  const pages = await Promise.all(
    Array.from({ length: file.numPages }, async (_, i) => {
      const page = await file.getPage(i + 1);
      const items = (await page.getTextContent()).items.filter((item) => "str" in item);
      return {
        page,
        items,
        text: items
          .map((item) => item.str)
          .join("")
          .replace(/\s/g, ""),
      };
    }),
  );
  return { pages, text: pages.map((page) => page.text).join("") };
}

async function docx(printout: Printout, paper: Partial<Paper> = {}) {
  const parts = unzipSync(await print(printout, "docx", { ...DEFAULT_PAPER, ...paper }));
  return { names: Object.keys(parts), part: (name: string) => strFromU8(parts[`word/${name}.xml`]) };
}

const html = async (printout: Printout) => parseHTML(strFromU8(await print(printout, "html", DEFAULT_PAPER))).document;

const ARTICLE = [
  heading(1, "Bees"),
  paragraph(
    "Bees fly far.",
    [{ type: "noteMark", attrs: { label: "1" } }],
    link("Count them", "https://example.org/a"),
  ),
  steps(3, "Sow", "Wait"),
  table([["Apples", "90%"]], ["Crop", "Share"]),
  note("1", "Up to 5 km."),
  note("2", "No mark leads here."),
];

describe("PDF", () => {
  it("has the text in order, with its list numbers, notes and links", async () => {
    const { pages, text } = await pdf(printoutOf(ARTICLE));
    expect(text).toMatch(/^BeesBeesflyfar\.1Countthem.*CropShareApples90%1Upto5km\.2Nomarkleadshere\.1$/);
    expect(text).toMatch(/(?:3\.Sow|Sow3\.)(?:4\.Wait|Wait4\.)/);
    expect((await pages[0].page.getAnnotations())[0].url).toBe("https://example.org/a");
  });

  it.each([false, true])("keeps every character (dyslexia-friendly: %s)", async (dyslexiaFriendly) => {
    const line = "≥ é Dvořák Việt Ωμέγα Привет → ✓ ½";
    const { text } = await pdf(printoutOf([heading(2, line), paragraph(line)]), { dyslexiaFriendly });
    expect(text).toBe(`${line}${line}1`.replaceAll(" ", ""));
  });

  it("draws the letters of the dyslexia-friendly font", async () => {
    const [{ page }] = (await pdf(printoutOf([paragraph("Bees fly far")]), { dyslexiaFriendly: true })).pages;
    const canvas = createCanvas(600, 240);
    await page.render({ canvas: canvas as never, viewport: page.getViewport({ scale: 2 }) }).promise;
    const { data } = canvas.getContext("2d").getImageData(0, 0, 600, 240);
    expect(data.filter((value, i) => i % 4 === 0 && value < 128).length).toBeGreaterThan(400);
  });

  it("refuses letters that no font has, and names the way out", async () => {
    const printout = printoutOf([paragraph("Tea is 茶.")]);
    await expect(pdf(printout)).rejects.toThrow(Problem);
    await expect(pdf(printout)).rejects.toThrow(/“茶”.*Word or HTML/);
    expect((await docx(printout)).part("document")).toContain("茶");
  });

  it("keeps wide tables and long words between the margins", async () => {
    const row = Array.from({ length: 16 }, (_, i) => `Temperature${i}`);
    const { pages, text } = await pdf(printoutOf([paragraph("x".repeat(300)), table([row], row)]), {
      size: "Letter",
      largePrint: true,
    });
    expect(pages[0].page.view).toEqual([0, 0, 612, 792]);
    expect(text).toBe(`${"x".repeat(300)}${row.join("").repeat(2)}1`);
    for (const { transform, width } of pages[0].items) expect(transform[4] + width).toBeLessThan(612 - 63);
  });

  it("never ends a page with a heading, or gives a page another section's footer", async () => {
    const lines = (count: number) => Array.from({ length: count }, () => paragraph("Line."));
    const sections = [24, 25, 26, 27, 28].flatMap((count) => [
      { nodes: lines(count), footer: "Plain" },
      { nodes: [...lines(count - 1), heading(2, "Head"), ...lines(1)], footer: "Headed" },
    ]);
    const { pages } = await pdf({ title: "", sections, pictures: new Map() });
    const texts = pages.map((page) => page.text);
    expect(texts.join("|")).toContain("Headed1|HeadLine.Headed2");
    expect(texts.filter((text) => !/Line\.(?:Plain|Headed)[12]$/.test(text))).toEqual([]);
    expect(texts.flatMap((text) => /(Plain|Headed)1$/.exec(text)?.[1] ?? [])).toEqual(
      sections.map(({ footer }) => footer),
    );
  });
});

describe("Word", () => {
  it("has real headings, numbering and footnotes", async () => {
    const { part } = await docx(printoutOf(ARTICLE));
    expect(part("document")).toMatch(/"Heading1".*<w:footnoteReference .*<w:numPr>.*Sow.*<w:tblHeader/);
    expect(part("numbering")).toContain('<w:start w:val="3"/>');
    expect(part("footnotes")).toContain("Up to 5 km.");
    expect(part("document")).not.toContain("Up to 5 km.");
    expect(part("document")).toContain("No mark leads here.");
  });

  it("keeps text as text", async () => {
    const { part } = await docx(printoutOf([paragraph("CURRENT"), paragraph("a\u0001 < b")]));
    expect(part("document")).toMatch(/>CURRENT<.*>a &lt; b</);
  });

  it("follows the paper", async () => {
    const { part } = await docx(printoutOf(ARTICLE), { size: "Letter", largePrint: true, dyslexiaFriendly: true });
    expect(part("document")).toContain('w:w="12240" w:h="15840"');
    expect(/<w:docDefaults>.*<\/w:docDefaults>/.exec(part("styles"))?.[0]).toMatch(/"Verdana".*<w:sz w:val="36"/);
  });
});

describe("HTML", () => {
  it("has the structure, with notes that links reach", async () => {
    const page = await html(printoutOf(ARTICLE));
    expect(page.querySelector("ol")?.getAttribute("start")).toBe("3");
    expect(page.querySelector("thead")?.textContent).toBe("CropShare");
    expect(page.querySelector(String(page.querySelector("sup a")?.getAttribute("href")))?.textContent).toBe(
      "1Up to 5 km.",
    );
  });

  it("keeps text as text, and links only to the web and to mail", async () => {
    const text = '</style><script>"1" & 2</script>';
    const nodes = [
      paragraph(text, link("a", "javascript:go()"), link("b", "file:///a"), link("c", "mailto:a@example.org")),
    ];
    const page = await html({ title: text, sections: [{ nodes, footer: text }], pictures: new Map() });
    expect(page.querySelector("script")).toBeNull();
    expect(page.querySelector("p")?.textContent).toBe(`${text}abc`);
    expect([...page.querySelectorAll("a")].map((a) => a.textContent)).toEqual(["c"]);
  });
});

it("converts a picture or shows its description, and fits it to the page", async () => {
  const pictures = {
    meadow: { type: "image/webp", bytes: createCanvas(200, 100).toBuffer("image/webp") },
    chart: { type: "image/x-emf", bytes: new Uint8Array(40) },
  };
  const printout = printoutOf([paragraph(image("meadow", 5000)), paragraph(image("chart"))], pictures);
  const [word, web] = [await docx(printout), await html(printout)];
  expect(word.names.filter((name) => name.endsWith(".png"))).toHaveLength(1);
  expect(word.part("document")).toMatch(/descr="A meadow".*\[Picture: A chart\]/);
  expect(web.querySelector("img")?.outerHTML).toMatch(/"data:image\/webp;.*alt="A meadow" width="623" height="312"/);
  expect((await pdf(printout)).text).toBe("[Picture:Achart]1");
});

it("names no level on a handout's pages or in a file's properties", async () => {
  const { doc } = parsePlain("Bees\n\nBees fly far to find flowers.");
  const version = { doc, level: { cefr: "B2", grade: 7 } as const, words: [], facts: [] };
  const versions = [
    { ...version, target: "A2" as const },
    { ...version, target: "grade-5" as const },
  ];
  const pack = classPack({ title: "Bees", credit: "", original: { doc, pictures: new Map() }, versions });
  const level = /A2|B2|grade/i;
  expect((await pdf(pack)).pages.map((page) => level.test(page.text))).toEqual([false, false, true]);
  expect([...(await html(pack)).querySelectorAll("section")].map((part) => level.test(part.outerHTML))).toEqual([
    false,
    false,
    true,
  ]);
  expect(pack.title).toBe("Bees");
});

it("makes any table a full rectangle as wide as its room", () => {
  const span = fc.integer({ min: 1, max: 4 });
  const cell = fc.record({ colspan: span, rowspan: span, text: fc.string({ maxLength: 40 }) });
  return fc.assert(
    fc.property(fc.array(fc.array(cell, { maxLength: 8 }), { minLength: 1, maxLength: 5 }), (rows) => {
      const content = rows.map((cells) => ({
        type: "tableRow",
        content: cells.map(({ text, ...attrs }) => ({ type: "tableCell", attrs, content: [paragraph(text)] })),
      }));
      const grid = gridOf({ type: "table", content }, 400, 11, pageOf(DEFAULT_PAPER));
      const slots = grid.rows.flatMap(({ cells }, y) =>
        cells.flatMap(({ column, colspan, rowspan }) =>
          Array.from(
            { length: colspan * rowspan },
            (_, i) => `${y + Math.floor(i / colspan)} ${column + (i % colspan)}`,
          ),
        ),
      );
      expect([slots.length, new Set(slots).size]).toEqual(Array(2).fill(rows.length * grid.widths.length));
      expect(sum(grid.widths)).toBeCloseTo(400);
      expect(Math.min(...grid.widths)).toBeGreaterThan(2 * grid.padding + grid.fontSize);
    }),
  );
});
