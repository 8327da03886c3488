import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import { checkLength } from "../../src/core/document/limits.ts";
import { decode, openBytes } from "../../src/main/formats/file.ts";
import { format as markdown } from "../../src/main/formats/markdown.ts";
import { format as plain } from "../../src/main/formats/text.ts";
import { parseWordList } from "../../src/main/formats/word-list.ts";
import { blocksIn, EASY, HARD } from "../helpers.ts";

const outline = (text: string, format = plain) =>
  blocksOf(format.parse(text).doc).map(({ kind, text }) => `${kind}: ${text}`);
const wrapped = (text: string, width: number) => text.replace(new RegExp(`(.{1,${width}})(?: |$)`, "g"), "$1\n").trim();
const source = fc
  .array(
    fc.constantFrom(
      "word",
      "Two words.",
      " ",
      "  ",
      "\n",
      "\n\n",
      "\r\n",
      "- ",
      "1. ",
      "# ",
      "**",
      "*",
      "> ",
      "`",
      "[a](b)",
      "é",
      "😀",
      "|",
      "\t",
    ),
    { maxLength: 30 },
  )
  .map((parts) => parts.join(""));

describe.each([
  ["plain text", plain],
  ["Markdown", markdown],
])("%s", (_, format) => {
  test("each letter's offset points at it", () =>
    fc.assert(
      fc.property(source, (text) => {
        const { doc, offsets } = format.parse(text);
        for (const block of blocksOf(doc)) {
          const places = offsets.get(block.id) ?? [];
          expect(places).toHaveLength(block.text.length);
          for (const { 0: letter, index } of block.text.matchAll(/\p{L}/gu)) expect(text[places[index]]).toBe(letter);
        }
      }),
    ));

  test("with no rewrites, the source comes back unchanged", () =>
    fc.assert(fc.property(source, (text) => format.patch(text, new Map()) === text)));

  test.each([50, 70, 80, 100])("wrapping at %i columns changes nothing", (width) =>
    expect(outline(`${wrapped(HARD, width)}\n\n${wrapped(EASY, width)}`, format)).toEqual([
      `prose: ${HARD}`,
      `prose: ${EASY}`,
    ]),
  );

  test("a stanza keeps its lines", () =>
    expect(outline("the sun is up\nthe sky is blue\nand here I am", format)).toEqual([
      "prose: the sun is up\nthe sky is blue\nand here I am",
    ]));

  test("no-break spaces are spaces", () =>
    expect(outline("# Our dog\n\n- a lead".replaceAll(" ", "\u00A0"), format)).toEqual([
      "heading: Our dog",
      "item: a lead",
    ]));

  test("steps keep their numbers across a note", () => {
    const text = "1. Mix it.\n2. Wait.\n\nThis takes an hour.\n\n3. Bake it.\n";
    expect(format.write({ ...format.parse(text), pictures: new Map() })).toBe(text);
  });
});

describe("plain text", () => {
  test("has titles, lists and references", () =>
    expect(outline(`Our dog\n${EASY}\n• a lead\n• a ball\n\nReferences\n\nIto, K. Dogs.`)).toEqual([
      "heading: Our dog",
      `prose: ${EASY}`,
      "item: a lead",
      "item: a ball",
      "heading: References",
      "reference: Ito, K. Dogs.",
    ]));

  test("each long line is a paragraph", () => expect(blocksIn(`${HARD}\n${EASY}`)).toHaveLength(2));

  test("a rewrite leaves markers and line ends alone", () =>
    expect(plain.patch("Title\r\n\r\n* Purchase it.\r\n* Go.\r\n", new Map([["b2", "Buy it."]]))).toBe(
      "Title\r\n\r\n* Buy it.\r\n* Go.\r\n",
    ));
});

describe("Markdown", () => {
  const text =
    "# T\n\nThe **enormous dog** [devoured](http://a.example) it ![a dog](dog.png).\n\n| a | b |\n| - | - |\n| c | d |\n\n```js\nx\n```\n\n<div>raw</div>\n";

  test("comes back out whole", () =>
    expect(markdown.write({ ...markdown.parse(text), pictures: new Map() })).toBe(text));

  test("a rewrite keeps emphasis, links and pictures", () =>
    expect(markdown.patch(text, new Map([["b2", "The big dog ate it ."]]))).toBe(
      text.replace("enormous", "big").replace("devoured", "ate"),
    ));

  test("a rewrite cannot become markup", () =>
    expect(outline(markdown.patch("Old words.", new Map([["b1", "# 1 <b> *x* [y](z)"]])), markdown)).toEqual([
      "prose: # 1 <b> *x* [y](z)",
    ]));
});

describe("files", () => {
  const text = "Café “noon”.";
  test.each([
    ["UTF-8 with a BOM", Buffer.from(`\uFEFF${text}`)],
    ["UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["UTF-16, big-endian", Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
    ["Windows-1252", Buffer.from("Caf\xe9 \x93noon\x94.", "latin1")],
  ])("%s", (_, bytes) => expect(decode(bytes)).toBe(text));

  test("others are refused with the way out", async () => {
    await expect(openBytes("a.docx", Buffer.from("Hello."))).rejects.toThrow(/plain text, though.*Rename/);
    await expect(openBytes("a.txt", Buffer.from("%PDF-1.4\n"))).rejects.toThrow(/a PDF, though.*Rename/);
    await expect(openBytes("a.pdf", Buffer.alloc(0))).rejects.toThrow(/empty/);
    await expect(openBytes("a.txt", Buffer.from("ab\x03\x04\0\0"))).rejects.toThrow(/does not hold plain text/);
    expect(() => checkLength("a ".repeat(500_001))).toThrow(/500,000 words/);
  });
});

test.each([
  "habitat\nEvaporate\nfood chain\n",
  "habitat, evaporate, food chain",
  "1. habitat (n.)\r\n2. to evaporate - to turn into gas\r\n3. food chain: who eats what\r\n",
  "Unit 4 words;;\n\nNo;Word;Meaning\n1;habitat;home\n2;evaporate;dry up\n3;food chain;diet\n",
  'habitat,"where an animal or plant lives"\nevaporate,dry up\nfood chain,diet\n',
])("word list %j", (list) => expect(parseWordList(list)).toEqual(["habitat", "evaporate", "food chain"]));
