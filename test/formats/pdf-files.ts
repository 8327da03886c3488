/** PDFs made in code, and a short way to write what was read from them. */
import { createRequire } from "node:module";
import { type Canvas, createCanvas, GlobalFonts } from "@napi-rs/canvas";
import type { DocNode } from "../../src/core/document/node.ts";

const FONTS = { plain: "Helvetica", bold: "Helvetica-Bold", italic: "Helvetica-Oblique" };
const HEIGHT = 842;
/** Codes 1 to 4 are named for what a font's own encoding would hold. */
const CODES: Record<string, string> = { ﬁ: "\x01", ﬂ: "\x02", "´": "\x03", "•": "\x04" };

export interface Style {
  size?: number;
  font?: keyof typeof FONTS;
  leading?: number;
}

export interface Sheet {
  /** Drawing operations. */
  content: string[];
  /** More entries for the page's dictionary. */
  entries?: string;
}

/** Operations within a text object. They go on from where the last ones stopped. */
export const run = (words: string, { size = 11, font = "plain" }: Style = {}): string =>
  `/${font} ${size} Tf (${words.replace(/[()\\]/g, "\\$&").replace(/[ﬁﬂ´•]/g, (glyph) => CODES[glyph])}) Tj`;

/** `y` is that of the baseline, from the top of an A4 page. */
export const at = (x: number, y: number, ...runs: string[]): string => `BT ${x} ${HEIGHT - y} Td ${runs.join(" ")} ET`;

export const raised = (words: string): string => `4 Ts ${run(words, { size: 7 })} 0 Ts`;

/** One operation for each line of `words`. */
export const text = (x: number, y: number, words: string, style: Style = {}): string[] =>
  words.split("\n").map((line, i) => at(x, y + i * (style.leading ?? 14), run(line, style)));

export const rule = (x: number, y: number, toX: number, toY: number): string =>
  `${x} ${HEIGHT - y} m ${toX} ${HEIGHT - toY} l S`;

/** The file's picture, with its top left corner at `x` and `y`. */
export const picture = (x: number, y: number, width: number, height: number): string =>
  `q ${width} 0 0 ${height} ${x} ${HEIGHT - y - height} cm /picture Do Q`;

export function painted(width: number, height: number, colour: string): Canvas {
  const canvas = createCanvas(width, height);
  Object.assign(canvas.getContext("2d"), { fillStyle: colour }).fillRect(0, 0, width, height);
  return canvas;
}

/** A small sheet with lines of print, whose tabs part the cells of a table. */
export function printed(lines: string[], degrees = 0): Canvas {
  GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve("dejavu-fonts-ttf/ttf/DejaVuSerif.ttf"), "Print");
  const canvas = painted(520, 340, "#e8e0d0");
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "#222", font: "18px Print" });
  context.rotate((degrees * Math.PI) / 180);
  for (const [row, line] of lines.entries())
    for (const [column, cell] of line.split("\t").entries()) {
      const [x, y] = [50 + 160 * column, 90 + 28 * row];
      context.fillText(cell, x, y);
      if (line.includes("\t")) context.strokeRect(x - 8, y - 20, 160, 28);
    }
  return canvas;
}

export function pdfOf(sheets: (Sheet | string[])[], { image = painted(8, 8, "red"), trailer = "" } = {}): Buffer {
  const stream = (entries: string, data: string): string =>
    `<< ${entries} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const encoding = "<< /BaseEncoding /WinAnsiEncoding /Differences [1 /fi /fl /acute /bullet] >>";
  const pages = sheets.map((sheet): Sheet => (Array.isArray(sheet) ? { content: sheet } : sheet));
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${8 + 2 * i} 0 R`).join(" ")}] >>`,
    "<< /XObject << /picture 4 0 R >> /Font << /plain 5 0 R /bold 6 0 R /italic 7 0 R >> >>",
    stream(
      `/Subtype /Image /Width ${image.width} /Height ${image.height} /ColorSpace /DeviceRGB /BitsPerComponent 8 /Filter /DCTDecode`,
      image.encodeSync("jpeg").toString("latin1"),
    ),
    ...Object.values(FONTS).map((name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding ${encoding} >>`),
    ...pages.flatMap(({ content, entries = "" }, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 ${HEIGHT}] /Resources 3 0 R /Contents ${9 + 2 * i} 0 R ${entries} >>`,
      stream("", content.join("\n")),
    ]),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer} >>\nstartxref\n${file.length}\n%%EOF`,
    "latin1",
  );
}

/** A line for each block, much as in Markdown, with marks as `bold(words)`. */
export function outline({ type, attrs = {}, content = [], text = "", marks = [] }: DocNode): string[] {
  const parts = content.map(outline);
  const inside = parts.flat();
  const items = (marker: (i: number) => string): string[] =>
    parts.flatMap((lines, i) => lines.map((line, k) => (k ? "  " : `${marker(i)} `) + line));
  const forms: Record<string, () => string | string[]> = {
    text: () => marks.reduce((words, mark) => `${mark.attrs?.href ?? mark.type}(${words})`, text),
    hardBreak: () => " / ",
    image: () => `[${attrs.width}×${attrs.height}${attrs.alt && ` ${attrs.alt}`}]`,
    noteMark: () => `[^${attrs.label}]`,
    paragraph: () => inside.join(""),
    heading: () => `${"#".repeat(Number(attrs.level))} ${inside.join("")}`,
    note: () => `[^${attrs.label}]: ${inside.join(" ")}`,
    bulletList: () => items(() => "-"),
    orderedList: () => items((i) => `${attrs.type ?? ""}${Number(attrs.start) + i}.`),
    tableRow: () =>
      `| ${parts.map((cell, i) => cell.join(" ") + " <".repeat(Number(content[i].attrs?.colspan) - 1)).join(" | ")} |`,
  };
  return [forms[type]?.() ?? inside].flat();
}
