import { createCanvas, loadImage } from "@napi-rs/canvas";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import { layOut } from "../../src/main/formats/pdf/layout/document.ts";
import { seamOf, vocabularyOf } from "../../src/main/formats/pdf/layout/hyphen.ts";
import { extentOf } from "../../src/main/formats/pdf/layout/page.ts";
import { MOST_PAGES, MOST_SCANNED_PAGES, readPdf } from "../../src/main/formats/pdf/read.ts";
import { at, outline, pdfOf, picture, raised, rule, run, type Sheet, text } from "./pdf-files.ts";

const read = async (...sheets: (Sheet | string[])[]) => outline((await readPdf(pdfOf(sheets))).doc);
const flat = (...parts: string[]) => parts.join(" ").replaceAll("\n", " ");

const SEA = "The sun warms the top of the\nsea, and some of the water\nrises into the air as a gas that";
const SKY = "nobody can see. High above the\nground it cools and turns back\ninto drops.";
const LAND = "Rain soaks into the soil, where\nit feeds the springs and rivers\nof the hills.";
const BANK = "Some of it runs down to the\ncoast, and there the whole long\ncycle begins again.";
const TITLE = text(150, 110, "How Water Goes Round and Round", { size: 18 });
const BODY =
  "Water moves between the oceans, the air and the land in a great cycle that has\nnever stopped, and never will.";

describe("reading order", () => {
  it("goes down each column, though the lines were drawn across the page", async () => {
    const [left, right] = [text(72, 150, SEA), text(310, 150, SKY)];
    expect(await read([...left.flatMap((line, i) => [right[i], line]), ...TITLE])).toEqual([
      "# How Water Goes Round and Round",
      flat(SEA, SKY),
    ]);
  });

  it("reads three columns", async () => {
    expect(await read([...text(40, 150, SEA), ...text(215, 150, SKY), ...text(390, 150, LAND)])).toEqual([
      flat(SEA, SKY),
      flat(LAND),
    ]);
  });

  it.each([
    ["a wide picture", [picture(72, 200, 450, 75)], "[600×100]"],
    ["a short heading", text(72, 250, "On land", { size: 14 }), "# On land"],
  ])("finishes both columns above %s", async (_, between, shown) => {
    const page = [
      ...text(72, 150, SEA),
      ...text(72, 300, LAND),
      ...between,
      ...text(310, 150, SKY),
      ...text(310, 300, BANK),
    ];
    expect(await read(page)).toEqual([flat(SEA, SKY), shown, flat(LAND), flat(BANK)]);
  });

  it.each([0, 90])("reads text that lies on its side, on a page turned by %i degrees", async (degrees) => {
    const content = ["0 1 -1 0 842 0 cm", ...text(72, 400, SEA), ...text(310, 400, SKY)];
    expect(await read({ content, entries: `/Rotate ${degrees}` })).toEqual([flat(SEA, SKY)]);
  });

  it("carries a sentence over a page break and a caption", async () => {
    const next = [picture(72, 100, 150, 75), ...text(72, 190, "Figure 1. A cloud", { size: 9 }), ...text(72, 220, SKY)];
    expect(await read([...text(72, 400, BODY), ...text(72, 600, SEA)], next)).toEqual([
      flat(BODY),
      flat(SEA, SKY),
      "[200×100]",
      "Figure 1. A cloud",
    ]);
  });

  it("keeps every word once, however the words lie", async () => {
    const spot = fc.record({ x: fc.nat(12), y: fc.nat(30), size: fc.constantFrom(7, 10, 10, 10, 16) });
    const spots = fc.uniqueArray(spot, {
      selector: ({ x, y }) => `${x} ${y}`,
      minLength: 1,
      maxLength: 150,
      size: "max",
    });
    await fc.assert(
      fc.asyncProperty(spots, fc.boolean(), async (spots, scanned) => {
        const words = spots.map(({ x, y, size }, order) => {
          const [left, baseline] = [60 + 36 * x, 200 + 13 * y];
          return {
            text: `word${order}`,
            left,
            right: left + 24 + (order % 9),
            baseline,
            size,
            order,
            spaced: true,
            ...extentOf(baseline, size),
          };
        });
        const { doc } = await layOut([
          { number: 1, width: 595, height: 842, words, figures: [], rules: [], asides: [], scanned },
        ]);
        const blocks = blocksOf(doc);
        expect(blocks.flatMap((block) => block.text.split(/\s/)).sort()).toEqual(words.map((word) => word.text).sort());
        expect(new Set(blocks.map((block) => block.id)).size).toBe(blocks.length);
      }),
      { numRuns: 100 },
    );
  });
});

describe("headers and footers", () => {
  const page = (number: number, words: string) => [
    ...text(72, 68, "Year 7 Geography"),
    ...text(72, 150, words),
    ...text(295, 790, String(number)),
  ];

  it("leaves out those that come back, and page numbers", async () => {
    const { doc, notices } = await readPdf(pdfOf([page(1, SEA), page(2, SKY)]));
    expect([outline(doc), notices]).toEqual([[flat(SEA, SKY)], []]);
  });

  it("says what it took for one on a single page", async () => {
    const { doc, notices } = await readPdf(pdfOf([[...page(1, BODY), ...TITLE]]));
    expect(outline(doc)).toEqual(["# How Water Goes Round and Round", flat(BODY)]);
    expect(notices).toEqual(["Left out as a page header or footer: “Year 7 Geography”."]);
  });

  it("keeps a numbered heading that opens each page", async () => {
    const task = (number: number, words: string) => [
      ...text(72, 84, `Task ${number}`, { font: "bold" }),
      ...text(72, 115, words),
    ];
    expect(await read(task(1, LAND), task(2, BANK))).toEqual(["# Task 1", flat(LAND), "# Task 2", flat(BANK)]);
  });

  it("leaves out line numbers and a watermark", async () => {
    const lines = Array.from({ length: 11 }, () => "and the rain went on falling on all the roofs of the town").join(
      "\n",
    );
    const mark = `q .7 .7 -.7 .7 500 -200 cm ${at(200, 300, run("DRAFT", { size: 60 }))} Q`;
    expect(await read([...text(90, 200, lines), ...text(60, 256, "5"), ...text(60, 326, "10"), mark])).toEqual([
      flat(lines),
    ]);
  });
});

describe("words", () => {
  it.each([
    ["evapo-", "ration", "evaporation"],
    ["well-", "known", "well-known"],
    ["long-", "term", "long-term"],
    ["some-", "thing", "something"],
    ["transpi-", "ration", "transpiration"],
    ["twenty-", "five", "twenty-five"],
    ["Anglo-", "Saxon", "Anglo-Saxon"],
    ["1914-", "1918", "1914-1918"],
    ["pre-", "and", "pre- and"],
    ["thous-", "and", "thousand"],
    ["co-", "operate", "co-operate"],
    ["ground-", "water", "groundwater"],
    ["rain—", "and", "rain—and"],
  ])("joins %s and %s", (end, start, whole) => {
    const seam = seamOf(end, start, vocabularyOf(["We co-operate to save groundwater."]));
    expect(seam === "mend" ? end.slice(0, -1) + start : end + seam + start).toBe(whole);
  });

  it("mends broken words, ligatures and accents", async () => {
    const accent = at(72, 178, run("the caf"), "[-100 (\x03) 433 (e.)] TJ");
    expect(
      await read([
        ...text(72, 150, "The ﬁrst ﬂood left by evapo-\nration, as is now very well-"),
        accent.replace("the caf", "known at the caf"),
      ]),
    ).toEqual(["The first flood left by evaporation, as is now very well-known at the café."]);
  });

  it("keeps emphasis, powers and web links", async () => {
    const link = (y: number, url: string) =>
      `<< /Subtype /Link /Rect [72 ${y} 97 ${y + 12}] /A << /S /URI /URI (${url}) >> >>`;
    const content = [
      at(
        72,
        150,
        run("A "),
        run("full tonne", { font: "bold" }),
        run(" is "),
        run("just", { font: "italic" }),
        run(" 10"),
        raised("3"),
        run(" kg, on 1"),
        raised("st"),
        run(" May."),
      ),
      ...text(72, 200, "Read more.\nOpen this.", { leading: 50 }),
    ];
    expect(
      await read({
        content,
        entries: `/Annots [${link(640, "https://example.org/")} ${link(590, "ftp://example.org/")}]`,
      }),
    ).toEqual([
      "A bold(full tonne) is italic(just) 10³ kg, on 1superscript(st) May.",
      "https://example.org/(Read) more.",
      "Open this.",
    ]);
  });

  it("reads letter-spaced and twice-drawn words once", async () => {
    const spaced = text(72, 150, "Wide letters here.");
    expect(await read(["3 Tc", ...spaced, "1 0 0 1 .4 0 cm", ...spaced])).toEqual(["Wide letters here."]);
  });
});

describe("structure", () => {
  it("ranks headings, and keeps the lines of verse", async () => {
    const verse = "The rain is raining all around,\nIt falls on field and tree.";
    expect(
      await read([
        ...TITLE,
        ...text(72, 150, "Rain", { font: "bold" }),
        ...text(72, 164, BODY),
        ...text(72, 220, verse),
      ]),
    ).toEqual(["# How Water Goes Round and Round", "## Rain", flat(BODY), verse.replace("\n", " / ")]);
  });

  it("nests lists, and keeps their numbers", async () => {
    const item = (x: number, y: number, marker: string, words: string) => [
      ...text(x, y, marker),
      ...text(x + 18, y, words),
    ];
    const page = [
      ...item(90, 150, "1.", "Fill the jar"),
      ...item(90, 164, "2.", BODY),
      ...item(126, 192, "a)", "by day"),
      ...item(126, 206, "b)", "by night"),
      ...text(72, 230, "Take care."),
      ...item(90, 254, "3.", "Wait."),
      ...item(90, 280, "•", "Rain"),
      ...item(90, 294, "•", "Snow"),
    ];
    expect(await read(page)).toEqual([
      "1. Fill the jar",
      `2. ${flat(BODY)}`,
      "  a1. by day",
      "  a2. by night",
      "Take care.",
      "3. Wait.",
      "- Rain",
      "- Snow",
    ]);
  });

  it("takes footnotes out of the sentence that they interrupt", async () => {
    const first = [
      at(72, 150, run("It is 10"), raised("1"), run(" times as wet in Bergen."), raised("1")),
      ...text(72, 600, SEA),
      at(72, 740, raised("1"), run(" In 1998.", { size: 9 })),
    ];
    expect(await read(first, text(72, 100, SKY))).toEqual([
      "It is 10¹ times as wet in Bergen.[^1]",
      flat(SEA, SKY),
      "[^1]: In 1998.",
    ]);
  });

  const cells = (rows: string[][]) =>
    rows.flatMap((row, y) => row.flatMap((cell, x) => text(80 + 100 * x, 200 + 20 * y, cell)));

  it("finds a table by its gaps", async () => {
    const rows = [
      ["Town", "May", "June"],
      ["Bergen", "106", "132"],
      ["Oslo", "", "65"],
      ["Bodo", "50", "54"],
    ];
    expect(await read([...text(72, 150, BODY), ...cells(rows)])).toEqual([
      flat(BODY),
      ...rows.map((row) => `| ${row.join(" | ")} |`),
    ]);
  });

  it("finds a table by its lines, with merged cells", async () => {
    const lines = [186, 206, 226].map((y) => rule(72, y, 372, y));
    const walls = [
      rule(72, 186, 72, 226),
      rule(172, 186, 172, 226),
      rule(272, 206, 272, 226),
      rule(372, 186, 372, 226),
    ];
    expect(
      await read([
        ...lines,
        ...walls,
        ...cells([
          ["Town", "Rain"],
          ["Oslo", "53", "65"],
        ]),
      ]),
    ).toEqual(["| Town | Rain < |", "| Oslo | 53 | 65 |"]);
  });

  it("keeps a picture, but no background or ornament", async () => {
    const { doc, pictures } = await readPdf(
      pdfOf([[picture(0, 0, 595, 842), picture(72, 100, 9, 9), ...text(72, 150, BODY), picture(72, 200, 150, 75)]]),
    );
    expect(outline(doc)).toEqual([flat(BODY), "[200×100]"]);
    const shown = pictures.get(String(doc.content?.[1].content?.[0].attrs?.picture));
    const context = createCanvas(1, 1).getContext("2d");
    context.drawImage(await loadImage(Buffer.from(shown?.bytes ?? [])), 0, 0, 1, 1);
    expect([pictures.size, ...context.getImageData(0, 0, 1, 1).data.map((value) => Math.round(value / 255))]).toEqual([
      1, 1, 0, 0, 1,
    ]);
  });

  it("makes a picture of a drawing and its labels", async () => {
    const slopes = [rule(100, 300, 160, 200), rule(160, 200, 246, 300), ...text(145, 270, "Hill")];
    expect(await read([...text(72, 150, BODY), ...slopes])).toEqual([flat(BODY), "[200×139 Hill]"]);
  });
});

describe("bad files", () => {
  const key = `<${"ab".repeat(32)}>`;
  const pages = (count: number, content: string[]) => pdfOf(Array.from({ length: count }, () => content));

  it.each([
    [
      "protected by a password",
      () =>
        pdfOf([TITLE], {
          trailer: `/ID [${key} ${key}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >>`,
        }),
    ],
    ["damaged", () => pdfOf([TITLE]).subarray(0, 300)],
    ["damaged", () => Buffer.alloc(0)],
    ["No words were found", () => pdfOf([[]])],
    ["more than 3,000 pages", () => pages(MOST_PAGES + 1, [])],
    ["more than 50 scanned pages", () => pages(MOST_SCANNED_PAGES + 1, [picture(0, 0, 595, 842)])],
    ["more than 500,000 words", () => pages(300, text(20, 20, `${"so ".repeat(40)}\n`.repeat(50)))],
  ])("says: %s", async (message, file) => {
    await expect(readPdf(file())).rejects.toMatchObject({ name: "Problem", message: expect.stringContaining(message) });
  });

  it("warns of a file that opens, but lacks its end", async () => {
    expect((await readPdf(pdfOf([TITLE]).subarray(0, -5))).notices).toEqual([expect.stringContaining("cut short")]);
  });

  it("leaves the caller's bytes as they were", async () => {
    const bytes = new Uint8Array(pdfOf([TITLE]));
    expect(await readPdf(bytes)).toEqual(await readPdf(bytes));
  });
});
