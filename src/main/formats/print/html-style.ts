import { readFileSync } from "node:fs";
import { COLOURS, type Paper, pageOf } from "../../../core/print/paper.ts";
import type { Section } from "../../../core/print/printout.ts";
import { FONTS, textFonts } from "./font.ts";
import { printable } from "./run.ts";

const cssString = (text: string): string =>
  `"${printable(text).replace(/[^\w ]/gu, (character) => `\\${character.codePointAt(0)?.toString(16).padStart(6, "0")} `)}"`;

const fontFaces = (paper: Paper): string[] =>
  textFonts(paper).flatMap((name) =>
    Object.entries(FONTS[name]).map(
      ([face, path]) =>
        `@font-face { font-family: ${name}; font-weight: ${face.includes("bold") ? 700 : 400}; font-style: ${face.includes("italics") ? "italic" : "normal"}; src: url(data:font/woff;base64,${readFileSync(path, "base64")}) }`,
    ),
  );

/** Sheets of paper on a screen, and pages in print. The nth section has the class `part-n`, from 0. */
export function styleSheet(sections: Section[], paper: Paper): string {
  const page = pageOf(paper);
  const { gap, margin, numberWidth, smallSize } = page;
  const family = `${textFonts(paper).join(", ")}, Verdana, "DejaVu Sans", sans-serif`;
  const footer = `font: ${page.footerSize}pt ${family}; color: ${COLOURS.quiet}`;
  // Browsers cannot count pages from 1 in each section.
  const folio = sections.length === 1 ? `@bottom-right { content: counter(page); ${footer} }` : "";
  const pages = sections.map(
    (section, i) =>
      `.part-${i} { page: part-${i} } @page part-${i} { @bottom-left { content: ${cssString(section.footer)}; padding-left: ${numberWidth}pt; ${footer} } }`,
  );
  return `${fontFaces(paper).join("\n")}
@page { size: ${paper.size}; margin: ${margin}pt ${margin}pt ${margin}pt ${margin - numberWidth}pt; ${folio} }
${pages.join("\n")}
* { box-sizing: border-box; print-color-adjust: exact }
body { margin: 0; color: #000; font: ${page.fontSize}pt/${page.lineHeight} ${family}; overflow-wrap: break-word }
section { padding-left: ${numberWidth}pt }
section + section { break-before: page }
section > :first-child, :is(td, th, li, blockquote, .note > div, .glossed > *) > :first-child { margin-top: 0 }
p, ul, ol, table, blockquote, pre, hr, .glossed, .note { margin: ${gap}pt 0 0 }
p { white-space: pre-wrap; orphans: 2; widows: 2 }
h1, h2, h3, h4, h5, h6 { margin: ${gap + page.fontSize / 2}pt 0 0; color: ${COLOURS.heading}; line-height: ${page.lineHeight - 0.2}; break-after: avoid }
${page.headingSizes.map((size, i) => `h${i + 1} { font-size: ${size}pt }`).join(" ")}
li + li, li > * { margin-top: ${gap / 3}pt }
a { color: ${COLOURS.link} }
sup, sub { line-height: 0 }
sup a { color: inherit; text-decoration: none }
img { max-width: 100%; height: auto }
hr { border: 0; border-top: 0.5pt solid ${COLOURS.line} }
blockquote, pre, .glossed aside p { border-left: 1.5pt solid ${COLOURS.line}; padding-left: 11pt }
pre { padding-block: 4pt; background: ${COLOURS.fill}; font-size: ${smallSize}pt; white-space: pre-wrap }
table { width: calc(100% - 1pt); border-collapse: collapse; table-layout: fixed }
td, th { padding: 0.25em 0.5em; border: 0.5pt solid ${COLOURS.line}; text-align: left; vertical-align: top }
th { background: ${COLOURS.fill} }
tr, aside p { break-inside: avoid }
.small, .note { font-size: ${smallSize}pt }
.small { color: ${COLOURS.quiet} }
.note { display: flex; gap: 1em }
.note > div { flex: 1; min-width: 0 }
:not(.note) + .note { padding-top: ${gap / 2}pt; border-top: 0.5pt solid ${COLOURS.line} }
[data-number]::before { content: attr(data-number); display: inline-block; width: ${numberWidth}pt; margin-left: -${numberWidth}pt; padding-right: 12pt; box-sizing: border-box; text-align: right; white-space: nowrap; font-size: ${smallSize}pt; color: ${COLOURS.quiet} }
.name-line { display: flex; gap: 6pt; align-items: baseline; color: ${COLOURS.quiet} }
.name-line i { flex: 1; border-bottom: 0.5pt solid ${COLOURS.line} }
.name-line i:first-of-type { flex: 2 }
.glossed { display: grid; grid-template-columns: minmax(0, 1fr) ${(100 * (page.glossWidth - 12)) / page.width}%; gap: 12pt }
.glossed aside p { margin-top: ${gap / 2}pt; color: ${COLOURS.heading} }
footer { margin-top: ${3 * gap}pt; ${footer} }
@media print { footer { display: none } }
@media screen {
  body { background: #e4e7eb }
  section { max-width: ${page.sheet.width}pt; margin: 18pt auto; padding: min(${margin}pt, 8vw); padding-left: max(${numberWidth}pt, min(${margin}pt, 8vw)); background: #fff }
}`;
}
