import { getSchema } from "@tiptap/core";
import * as fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import { Problem } from "../../src/core/problem.ts";
import { linesOfBatch } from "../../src/main/formats/batch.ts";
import { openBytes } from "../../src/main/formats/file.ts";
import { save } from "../../src/main/formats/save.ts";
import { parseWordList } from "../../src/main/formats/word-list.ts";
import { extensions } from "../../src/renderer/editor/extensions.ts";
import { pdfOf, text } from "./pdf-files.ts";
import {
  cell,
  docx,
  field,
  inserted,
  item,
  link,
  note,
  noteMark,
  p,
  picture,
  table,
  textBox,
  zipOf,
} from "./word-files.ts";

vi.mock("../../src/renderer/engine.ts", () => ({}));
const schema = getSchema(extensions);

const HTML = `<html><body><h1>Title</h1><p>One <b>two</b> <a href="#n">1</a> H<sub>2</sub>O.</p><ol start="3"><li>A<ul><li>B</li></ul></li></ol>
<table><tr><th colspan="2">C</th></tr><tr><td rowspan="2">D</td><td><img src="a.png" alt="E"/></td></tr></table><blockquote><pre>F</pre></blockquote><p id="n">Note.</p></body></html>`;
const ODT = `<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"><office:body><office:text>
<text:h text:outline-level="2">Title</text:h><text:p>One<text:s text:c="2"/>two<text:note><text:note-citation>1</text:note-citation><text:note-body><text:p>Note.</text:p></text:note-body></text:note></text:p>
<text:list><text:list-item><text:p>A</text:p></text:list-item></text:list><table:table><table:table-row><table:table-cell table:number-columns-repeated="2"><text:p>B</text:p></table:table-cell></table:table-row></table:table></office:text></office:body></office:document-content>`;
const WORD = docx(
  p("One ", link("two"), inserted(" three"), field("DATE", "today"), noteMark(1), picture()) +
    item(1, 0, "A") +
    item(1, 1, "B") +
    table(cell(p("C")) + cell(p(textBox(p("D"))))),
  { footnotes: note(1, "Note.") },
);

/** Each file's parts. One with a single, nameless part is not a zip. */
const FILES: Record<string, Record<string, string>> = {
  "a.txt": { "": "Title\n\nOne two.\n1. A\n2. B\n\n• C\n" },
  "a.md": {
    "": "# Title\n\nOne **two** [a](b)[^1].\n\n3. A\n   - B\n\n| a | b |\n| - | - |\n| c | d |\n\n> E\n\n[^1]: Note.\n",
  },
  "a.html": { "": HTML },
  "a.pdf": { "": pdfOf([text(72, 100, "One two evapo-\nration three.\n\n1. A\n2. B")]).toString("latin1") },
  "a.docx": Object.fromEntries(Object.entries(unzipSync(WORD)).map(([name, bytes]) => [name, strFromU8(bytes)])),
  "a.odt": { mimetype: "application/vnd.oasis.opendocument.text", "content.xml": ODT },
  "a.epub": {
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
    "a.opf":
      '<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>',
    "a.xhtml": HTML,
  },
};

const mutations = fc.array(
  fc.record({
    at: fc.nat(),
    from: fc.nat(),
    cut: fc.nat(2),
    put: fc.constantFrom(
      undefined,
      undefined,
      "",
      "999999999",
      "-1",
      "0",
      "<",
      "&",
      '"',
      "%",
      "\n",
      "__proto__",
      "constructor",
    ),
  }),
  { minLength: 1, maxLength: 4 },
);

/** Cuts, repeats and replaces whole tags, numbers and words, so that most results are still nearly well formed. */
function mutated(
  source: string,
  steps: typeof mutations extends fc.Arbitrary<infer Steps> ? Steps : never,
  pattern: RegExp,
): string {
  const pieces = source.split(pattern).filter(Boolean);
  for (const { at, from, cut, put } of steps)
    pieces.splice(at % pieces.length, cut, put ?? pieces[from % pieces.length]);
  return pieces.join("");
}
const pattern = fc.constantFrom(/(<[^<>]*>|\n)/, /(\d+|"[^"]*"|\s)/);

const isProblem = (error: unknown): undefined => {
  if (!(error instanceof Problem)) throw error;
};

test.each(Object.entries(FILES))(
  "a spoilt %s gives a message, or a document that the editor takes and that can be saved",
  async (name, parts) => {
    const bytesOf = (all: typeof parts) =>
      "" in all ? Buffer.from(all[""], name === "a.pdf" ? "latin1" : "utf8") : zipOf(all);
    expect((await openBytes(name, bytesOf(parts))).text).toMatch(/One\W+two/);
    const longest = Object.keys(parts).sort((a, b) => parts[b].length - parts[a].length)[0];
    const part = fc.constantFrom(longest, longest, ...Object.keys(parts));
    await fc.assert(
      fc.asyncProperty(part, mutations, pattern, async (path, steps, pieces) => {
        const bytes = bytesOf({ ...parts, [path]: mutated(parts[path], steps, pieces) });
        const opened = await openBytes(name, bytes).catch(isProblem);
        if (!opened) return;
        schema.nodeFromJSON(opened.doc).check();
        const ids = blocksOf(opened.doc).map(({ id }) => id);
        expect(new Set(ids).size).toBe(ids.length);
        for (const format of ["txt", "md"] as const) await save(format, opened);
        if (opened.kind === "docx") expect(await save("docx", opened, { word: bytes })).toBe(bytes);
      }),
      { numRuns: name === "a.pdf" ? 40 : 200 },
    );
  },
);

test("a spoilt batch or word list gives rows or a message", () =>
  fc.assert(
    fc.property(mutations, pattern, (steps, pieces) => {
      const rows = linesOfBatch(
        mutated('{"id": 1, "text": "One two.", "target": "A2"}\n{"text": "Three."}', steps, pieces),
      );
      const reads = [
        ...rows.map((row) => () => [row.parse().text]),
        () => parseWordList(mutated('No;Word\n1;"habitat"\n2;food chain', steps, pieces)),
      ];
      for (const read of reads)
        try {
          expect(read().every((words) => typeof words === "string")).toBe(true);
        } catch (error) {
          isProblem(error);
        }
    }),
  ));
