import { expect, it } from "vitest";
import { readOdt } from "../../src/main/formats/odt/read.ts";
import { PNG, sketch, zipOf } from "./word-files.ts";

const style = (family: string, name: string, text: string, parent = ""): string =>
  `<style:style style:family="${family}" style:name="${name}" style:parent-style-name="${parent}"><style:text-properties ${text}/></style:style>`;
const NAMED = `${style("paragraph", "Title", 'fo:font-weight="bold"')}${style("paragraph", "Quotations", "")}${style("text", "Emphasis", 'fo:font-style="italic"')}
  <text:outline-style><text:outline-level-style text:level="1" style:num-format=""/><text:outline-level-style text:level="2" style:num-format="A" style:num-suffix="."/></text:outline-style>`;
const AUTOMATIC = `${style("paragraph", "P1", "", "Title")}${style("paragraph", "P2", 'fo:font-weight="bold"')}
  ${style("text", "T1", 'style:text-position="super 58%"', "Emphasis")}${style("text", "T2", 'text:display="none"')}${style("text", "T3", 'fo:font-weight="normal"')}
  <text:list-style style:name="L1"><text:list-level-style-number text:level="1" style:num-format="1"/><text:list-level-style-bullet text:level="2"/></text:list-style>`;

const odt = (body: string, kind = "text"): Uint8Array =>
  zipOf({
    "content.xml": `<office:document-content><office:automatic-styles>${AUTOMATIC}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></office:document-content>`,
    "styles.xml": `<office:document-styles><office:styles>${NAMED}</office:styles></office:document-styles>`,
    "Pictures/dot.png": PNG,
  });

const p = (text: string, name = ""): string => `<text:p text:style-name="${name}">${text}</text:p>`;
const span = (name: string, text: string): string => `<text:span text:style-name="${name}">${text}</text:span>`;
const list = (attrs: string, ...items: string[]): string =>
  `<text:list ${attrs}>${items.map((item) => `<text:list-item>${item}</text:list-item>`).join("")}</text:list>`;
const cell = (text: string, attrs = ""): string => `<table:table-cell ${attrs}>${p(text)}</table:table-cell>`;
const row = (cells: string): string => `<table:table-row>${cells}</table:table-row>`;
const note = (kind: string, label: string, text: string): string =>
  `<text:note text:note-class="${kind}"><text:note-citation>${label}</text:note-citation><text:note-body>${p(text)}</text:note-body></text:note>`;
const frame = (path: string): string =>
  `<draw:frame svg:width="1in" svg:height="2.54cm"><draw:image xlink:href="${path}"/><svg:desc>A dot</svg:desc></draw:frame>`;
const L1 = 'text:style-name="L1"';

it.each([
  [
    "headings and quotations",
    `${p("Tides", "P1")}<text:h text:outline-level="1">Why</text:h><text:h text:outline-level="2">Moon</text:h>${p("Said", "Quotations")}`,
    "heading[level=1](Tides) | heading[level=1](Why) | heading[level=2](field{A. }Moon) | blockquote(Said)",
  ],
  [
    "emphasis",
    p(`a${span("T3", "b")}`, "P2") + p(`x${span("T1", "2")}${span("T2", "secret")}`),
    "bold{a}b | xitalic{superscript{2}}",
  ],
  [
    "white space",
    p(' a<text:s text:c="3"/><text:tab/>b\n c<text:line-break/>d<text:soft-page-break/>e') + p(""),
    "a b c<hardBreak>de",
  ],
  [
    "links",
    p('<text:a xlink:href="https://a.org">a</text:a><text:a xlink:href="file:///b">b</text:a>'),
    "link[href=https://a.org]{a}b",
  ],
  [
    "lists that carry on",
    list(`${L1} xml:id="x"`, p("One"), p("Two") + list("", p("Dot")) + p("More")) +
      p("Note") +
      list(`${L1} text:continue-list="x"`, p("Three")) +
      p("Note") +
      list(L1, p("Again")),
    "orderedList[start=1](One | Two | bulletList(Dot) | More) | Note | orderedList[start=3](Three) | Note | orderedList[start=1](Again)",
  ],
  [
    "tables",
    `<table:table><table:table-header-rows>${row(`${cell("Wide", 'table:number-columns-spanned="2"')}<table:covered-table-cell/>`)}</table:table-header-rows>${row(cell("x", 'table:number-columns-repeated="2"'))}</table:table>`,
    "table(tableRow(tableHeader[colspan=2](Wide)) | tableRow(x | x))",
  ],
  [
    "notes",
    p(`a${note("endnote", "i", "End")}b${note("footnote", "1", "Foot")}`),
    "a<noteMark[label=i]>b<noteMark[label=1]> | note[label=1](Foot) | note[label=i](End)",
  ],
  [
    "pictures with captions",
    p(
      `Host<draw:frame><draw:text-box>${p(`${frame("Pictures/dot.png")}Figure <text:sequence>1</text:sequence>`)}</draw:text-box></draw:frame>${frame("../far.png")}`,
    ),
    "Host<object[label=Picture: A dot]> | <image[alt=A dot width=96 height=96]>Figure 1",
  ],
  [
    "the text without deletions, comments and hidden sections",
    `<text:tracked-changes>${p("noon")}</text:tracked-changes><text:section>${p(`at <text:change/>night<office:annotation>${p("Why?")}</office:annotation>.`)}</text:section><text:section text:display="none">${p("secret")}</text:section>`,
    "at night.",
  ],
])("reads %s", (_, body, expected) => expect(sketch(readOdt(odt(body)).doc)).toBe(expected));

it("refuses what is damaged, too long or not a text", () => {
  expect(() => readOdt(odt("<text:p>"))).toThrow("damaged");
  expect(() => readOdt(odt(p("word ".repeat(1000)).repeat(501)))).toThrow("500,000 words");
  expect(() => readOdt(odt("", "spreadsheet"))).toThrow("not an OpenDocument text");
});
