import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import { OBJECT } from "../../src/core/document/node.ts";
import { readEpub } from "../../src/main/formats/epub.ts";

const GIF = Buffer.from("R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw==", "base64");

const chapter = (body: string) =>
  `<?xml version="1.0"?><html><head><title/><link rel="stylesheet" href="../a.css"/></head><body>${body}</body></html>`;

/** `chapters` are in the order of the spine, and in the reverse order everywhere else. */
function book(chapters: Record<string, string>, others: Record<string, string | Buffer | undefined> = {}, guide = "") {
  const names = Object.keys(chapters);
  const item = (name: string) =>
    `<opf:item id="${name}" href="text/${encodeURI(name)}.xhtml" media-type="application/xhtml+xml" ${name === "nav" ? 'properties="nav"' : ""}/>`;
  const parts = {
    mimetype: "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>',
    "OPS/book.opf": `<opf:package><opf:manifest>${names.toReversed().map(item).join("")}</opf:manifest>
      <opf:spine>${names.map((name) => `<opf:itemref idref="${name}"/>`).join("")}</opf:spine>${guide}</opf:package>`,
    ...Object.fromEntries(names.toReversed().map((name) => [`OPS/text/${name}.xhtml`, chapter(chapters[name])])),
    ...others,
  };
  return zipSync(
    Object.fromEntries(Object.entries(parts).flatMap(([name, part]) => (part ? [[name, Buffer.from(part)]] : []))),
  );
}
const texts = (bytes: Uint8Array) => blocksOf(readEpub(bytes).doc).map(({ text }) => text);

test("chapters come in the order of the spine, without the contents page or page numbers", () => {
  const two = '<p><a id="x"/>Two <span epub:type="pagebreak">7</span>ends.</p>';
  expect(texts(book({ nav: "<h1>Contents</h1>", "z é": "<h1>One</h1>loose", a: two }))).toEqual([
    "One",
    "loose",
    "Two ends.",
  ]);
});

test("an EPUB 2 contents page is left out, unless it also holds text", () => {
  const guide = '<guide><reference type="toc" href="text/toc.xhtml#top"/></guide>';
  const toc = '<p><a href="a.xhtml">First</a> <a href="a.xhtml#b">Second</a></p>';
  expect(texts(book({ toc, a: "Text" }, {}, guide))).toEqual(["Text"]);
  expect(texts(book({ toc: `${toc}<p>It was a dark night.</p>` }, {}, guide))).toContain("It was a dark night.");
});

test("pictures and style sheets are found by relative, percent-encoded paths", () => {
  const body = '<svg><image xlink:href="../My%20Art/Dot.gif"/></svg><p class="i">Hi<img src="../My Art/dot.gif"/></p>';
  const { doc, pictures } = readEpub(
    book({ a: body }, { "OPS/My Art/dot.gif": GIF, "OPS/a.css": "p.i { font-style: italic }" }),
  );
  const image = { type: "image", attrs: { picture: [...pictures.keys()][0], alt: "", width: 1, height: 1 } };
  expect(doc.content?.map(({ content }) => content)).toEqual([
    [image],
    [{ type: "text", text: "Hi", marks: [{ type: "italic" }] }, image],
  ]);
  expect([...pictures.values()].map(({ type }) => type)).toEqual(["image/gif"]);
});

test("notes are found across files, and numbered through when chapters repeat a label", () => {
  const bytes = book({
    a: '<p>A<a epub:type="noteref" href="#n">1</a></p><aside epub:type="footnote" id="n"><p>First.</p><p>More.</p></aside>',
    b: '<p>B<a id="r" href="notes.xhtml#n">1</a></p>',
    notes: '<p><a id="n" href="b.xhtml#r">1.</a> Second.</p>',
  });
  const content = readEpub(bytes).doc.content ?? [];
  expect(texts(bytes)).toEqual([`A${OBJECT}`, `B${OBJECT}`, "First.", "More.", "Second."]);
  expect(content.map((node) => (node.type === "note" ? node : node.content?.[1])?.attrs?.label)).toEqual([
    "1",
    "2",
    "1",
    "2",
  ]);
});

test("DRM is refused, but obfuscated fonts are not DRM", () => {
  const encrypted = (algorithm: string, uri: string) =>
    book(
      { a: "Text" },
      {
        "META-INF/encryption.xml": `<encryption><enc:EncryptedData><enc:EncryptionMethod Algorithm="${algorithm}"/>
        <enc:CipherData><enc:CipherReference URI="${uri}"/></enc:CipherData></enc:EncryptedData></encryption>`,
      },
    );
  expect(() => readEpub(encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/text/a.xhtml"))).toThrow(/DRM/);
  expect(texts(encrypted("http://www.idpf.org/2008/embedding", "OPS/font.dat"))).toEqual(["Text"]);
});

test("damage is named", () => {
  expect(() => readEpub(book({ a: "Text" }).subarray(0, 300))).toThrow(/damaged/);
  expect(() => readEpub(book({ a: "Text" }, { "OPS/book.opf": undefined }))).toThrow(/damaged/);
  expect(readEpub(book({ a: "A", b: "B" }, { "OPS/text/b.xhtml": undefined })).notices?.[0]).toMatch(
    /lacks 1 of its 2/,
  );
});

test("the limit on words is for the whole book", () => {
  const half = "a ".repeat(260_000);
  expect(() => readEpub(book({ a: half, b: half }))).toThrow(/500,000 words/);
});
