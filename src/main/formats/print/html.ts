import type { DocNode } from "../../../core/document/node.ts";
import { gridOf } from "../../../core/print/grid.ts";
import { type Page, type Paper, pageOf } from "../../../core/print/paper.ts";
import type { Printout } from "../../../core/print/printout.ts";
import { styleSheet } from "./html-style.ts";
import { type Images, imagesOf } from "./image.ts";
import { alignmentOf, levelOf, POINTS_PER_PIXEL, printable, type Run, runsOf, startOf } from "./run.ts";

interface Frame {
  page: Page;
  images: Images;
  width: number;
  /** The section's index, which keeps its notes' ids apart from those of the others. */
  part: number;
}

const TAGS: Record<string, string> = {
  bold: "strong",
  italic: "em",
  underline: "u",
  strike: "s",
  code: "code",
  subscript: "sub",
  superscript: "sup",
};
const MEDIA_TYPES: Record<string, string> = { png: "png", jpg: "jpeg", gif: "gif", webp: "webp", svg: "svg+xml" };
const POLICY = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

const escaped = (text: unknown): string => printable(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Attributes that are undefined or false are left out. Without `inner`, there is no end tag. */
function tag(name: string, attributes: Record<string, unknown>, inner?: string): string {
  const set = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const start = `<${name}${set.map(([key, value]) => ` ${key}="${escaped(value)}"`).join("")}>`;
  return inner === undefined ? start : `${start}${inner}</${name}>`;
}

const noteId = (label: unknown, { part }: Frame): string => `note-${part}-${printable(label).replace(/\s/g, "-")}`;

function inline(run: Run, frame: Frame): string {
  if ("image" in run) {
    const [width, height] = [run.width, run.height].map((side) => Math.max(1, Math.round(side / POINTS_PER_PIXEL)));
    const src = `data:image/${MEDIA_TYPES[run.image.type]};base64,${run.image.bytes.toString("base64")}`;
    return tag("img", { src, alt: run.alt, width, height });
  }
  let html = escaped(run.text).replaceAll("\n", "<br>");
  if (run.note) html = tag("a", { href: `#${noteId(run.text, frame)}`, role: "doc-noteref" }, html);
  for (const mark of run.marks) if (Object.hasOwn(TAGS, mark)) html = tag(TAGS[mark], {}, html);
  return run.href ? tag("a", { href: run.href }, html) : html;
}

const blocks = (nodes: DocNode[] = [], frame: Frame): string => nodes.map((node) => block(node, frame)).join("\n");

function table(node: DocNode, frame: Frame): string {
  const grid = gridOf(node, frame.width, frame.page.tableSize, frame.page);
  const columns = grid.widths.map((width) =>
    tag("col", { style: `width: ${((100 * width) / frame.width).toFixed(2)}%` }),
  );
  const rows = grid.rows.map(({ cells }) => {
    const html = cells.map(({ nodes, header, colspan, rowspan, width }) => {
      const spans = { colspan: colspan > 1 && colspan, rowspan: rowspan > 1 && rowspan };
      return tag(header ? "th" : "td", spans, blocks(nodes, { ...frame, width }));
    });
    return tag("tr", {}, html.join(""));
  });
  const head = grid.repeatsHead ? tag("thead", {}, rows.shift()) : "";
  const inner = tag("colgroup", {}, columns.join("")) + head + tag("tbody", {}, rows.join("\n"));
  return tag("table", { style: `font-size: ${grid.fontSize.toFixed(1)}pt` }, inner);
}

function block(node: DocNode, frame: Frame): string {
  const { attrs = {}, content = [] } = node;
  const { page, images, width } = frame;
  switch (node.type) {
    case "bulletList":
      return tag("ul", {}, blocks(content, frame));
    case "orderedList":
      return tag("ol", { start: startOf(node), type: attrs.type ?? undefined }, blocks(content, frame));
    case "listItem":
      return tag("li", {}, blocks(content, frame));
    case "blockquote":
      return tag("blockquote", {}, blocks(content, frame));
    case "codeBlock":
      return tag("pre", {}, tag("code", {}, escaped(content.map((part) => part.text ?? "\n").join(""))));
    case "horizontalRule":
      return "<hr>";
    case "table":
      return table(node, frame);
    case "note": {
      const inner = tag("span", {}, escaped(attrs.label)) + tag("div", {}, blocks(content, frame));
      return tag("div", { class: "note", id: noteId(attrs.label, frame), role: "doc-footnote" }, inner);
    }
    case "nameLine":
      return tag("div", { class: "name-line" }, `Name <i></i> Date <i></i> ${escaped(attrs.symbol)}`);
    case "glossed": {
      const text = tag("div", {}, blocks(content, { ...frame, width: width - page.glossWidth }));
      return tag("div", { class: "glossed" }, text + tag("aside", {}, blocks(attrs.glosses as DocNode[], frame)));
    }
    default: {
      const align = alignmentOf(node, page);
      const attributes = {
        class: !!attrs.small && "small",
        "data-number": attrs.number,
        style: align && `text-align: ${align}`,
      };
      const inner = runsOf(node, images, width, page).map((run) => inline(run, frame));
      return tag(node.type === "heading" ? `h${levelOf(node)}` : "p", attributes, inner.join("") || "<br>");
    }
  }
}

export async function write({ title, sections, pictures }: Printout, paper: Paper): Promise<Uint8Array> {
  const page = pageOf(paper);
  const images = await imagesOf(pictures, Object.keys(MEDIA_TYPES));
  const parts = sections.map(({ nodes, footer }, part) => {
    const inner =
      blocks(nodes, { page, images, width: page.width, part }) + (footer && tag("footer", {}, escaped(footer)));
    return tag("section", { class: `part-${part}` }, `\n${inner}\n`);
  });
  return Buffer.from(`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="Rungs">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escaped(title)}</title>
<style>
${styleSheet(sections, paper)}
</style>
</head>
<body>
<main>
${parts.join("\n")}
</main>
</body>
</html>
`);
}
