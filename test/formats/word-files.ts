/** Builds Word files from scraps of XML, and shows documents in a form that a test can spell out. */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { DocNode } from "../../src/core/document/node.ts";

const OFFICE = "http://schemas.openxmlformats.org";
const NAMESPACES = Object.entries({
  w: `${OFFICE}/wordprocessingml/2006/main`,
  r: `${OFFICE}/officeDocument/2006/relationships`,
  m: `${OFFICE}/officeDocument/2006/math`,
  a: `${OFFICE}/drawingml/2006/main`,
  wp: `${OFFICE}/drawingml/2006/wordprocessingDrawing`,
  pic: `${OFFICE}/drawingml/2006/picture`,
  mc: `${OFFICE}/markup-compatibility/2006`,
  wps: "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
  v: "urn:schemas-microsoft-com:vml",
})
  .map(([prefix, uri]) => `xmlns:${prefix}="${uri}"`)
  .join(" ");

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkqP9fDwADhQHAiCbmXgAAAABJRU5ErkJggg==",
  "base64",
);

export const zipOf = (parts: Record<string, string | Uint8Array>): Uint8Array =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [name, typeof part === "string" ? strToU8(part) : part]),
    ),
    { level: 1 },
  );

/** `parts` are the insides of "styles", "numbering", "footnotes" and so on. */
export function docx(body: string, parts: Record<string, string> = {}): Uint8Array {
  const xml = (root: string, inside: string) =>
    `<?xml version="1.0" encoding="UTF-8"?>\r\n<w:${root} ${NAMESPACES}>${inside}</w:${root}>`;
  const link = (id: string, kind: string, target: string) =>
    `<Relationship Id="${id}" Type="${OFFICE}/officeDocument/2006/relationships/${kind}" Target="${target}"${kind === "hyperlink" ? ' TargetMode="External"' : ""}/>`;
  const links = (...all: string[]) =>
    `<Relationships xmlns="${OFFICE}/package/2006/relationships">${all.join("")}</Relationships>`;
  const type = (name: string, kind = name) =>
    `<Override PartName="/word/${name}.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.${kind}+xml"/>`;
  const names = Object.keys(parts);
  return zipOf({
    "[Content_Types].xml": `<Types xmlns="${OFFICE}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="png" ContentType="image/png"/>${type("document", "document.main")}${names.map((name) => type(name)).join("")}</Types>`,
    "_rels/.rels": links(link("main", "officeDocument", "word/document.xml")),
    "word/document.xml": xml("document", `<w:body>${body}<w:sectPr/></w:body>`),
    "word/_rels/document.xml.rels": links(
      link("web", "hyperlink", "https://example.org/?a=1&amp;b=2"),
      link("script", "hyperlink", "javascript:alert(1)"),
      link("png", "image", "media/dot.png"),
      ...names.map((name) => link(name, name, `${name}.xml`)),
    ),
    "word/media/dot.png": PNG,
    ...Object.fromEntries(
      names.map((name) => [`word/${name}.xml`, xml(name === "header" ? "hdr" : name, parts[name])]),
    ),
  });
}

export const partOf = (file: Uint8Array, name = "document"): string => strFromU8(unzipSync(file)[`word/${name}.xml`]);

/** The file with each of its XML parts changed. */
export const mapParts = (file: Uint8Array, change: (xml: string) => string): Uint8Array =>
  zipOf(
    Object.fromEntries(
      Object.entries(unzipSync(file)).map(([name, part]) => [
        name,
        name.endsWith(".png") ? part : change(strFromU8(part)),
      ]),
    ),
  );

const inRuns = (content: string[]): string => content.map((part) => (part.startsWith("<") ? part : r(part))).join("");
let lastId = 100;
const theirs = (): string => `w:id="${++lastId}" w:author="Editor" w:date="2020-01-01T00:00:00Z"`;

export const set = (name: string, value: string | number): string => `<w:${name} w:val="${value}"/>`;
export const run = (inside: string, properties = ""): string =>
  `<w:r>${properties && `<w:rPr>${properties}</w:rPr>`}${inside}</w:r>`;
export const r = (text: string, properties = ""): string => run(`<w:t xml:space="preserve">${text}</w:t>`, properties);
export const p = (...content: string[]): string => `<w:p>${inRuns(content)}</w:p>`;
export const styled = (properties: string, ...content: string[]): string =>
  p(`<w:pPr>${properties}</w:pPr>`, ...content);
export const item = (list: number, depth: number, text: string): string =>
  styled(`<w:numPr>${set("ilvl", depth)}${set("numId", list)}</w:numPr>`, text);
export const link = (...content: string[]): string => `<w:hyperlink r:id="web">${inRuns(content)}</w:hyperlink>`;
export const inserted = (...content: string[]): string => `<w:ins ${theirs()}>${inRuns(content)}</w:ins>`;
export const deleted = (text: string): string =>
  `<w:del ${theirs()}>${run(`<w:delText xml:space="preserve">${text}</w:delText>`)}</w:del>`;
export const revisedMark = (kind: "ins" | "del"): string => `<w:rPr><w:${kind} ${theirs()}/></w:rPr>`;
export const fieldMark = (type: string): string => run(`<w:fldChar w:fldCharType="${type}"/>`);
export const fieldStart = (code: string): string =>
  fieldMark("begin") + run(`<w:instrText>${code}</w:instrText>`) + fieldMark("separate");
export const field = (code: string, ...result: string[]): string =>
  fieldStart(code) + inRuns(result) + fieldMark("end");
export const simpleField = (code: string, result: string): string =>
  `<w:fldSimple w:instr="${code}">${r(result)}</w:fldSimple>`;
export const control = (properties: string, content: string): string =>
  `<w:sdt><w:sdtPr>${properties}</w:sdtPr><w:sdtContent>${content}</w:sdtContent></w:sdt>`;
export const noteMark = (id: number, kind = "footnote"): string =>
  run(`<w:${kind}Reference w:id="${id}"/>`, set("vertAlign", "superscript"));
export const note = (id: number, text: string, kind = "footnote"): string =>
  `<w:${kind} w:id="${id}">${p(run(`<w:${kind}Ref/>`), ` ${text}`)}</w:${kind}>`;
export const cell = (content: string, properties = ""): string =>
  `<w:tc><w:tcPr>${properties}</w:tcPr>${content}</w:tc>`;
export const table = (...rows: string[]): string =>
  `<w:tbl>${rows.map((row) => `<w:tr>${row}</w:tr>`).join("")}</w:tbl>`;
export const style = (id: string, name: string, inside = ""): string =>
  `<w:style w:styleId="${id}">${set("name", name)}${inside}</w:style>`;

const drawing = (uri: string, inside: string): string =>
  `<w:drawing><wp:inline><wp:extent cx="1905000" cy="476250"/><wp:docPr id="${++lastId}" name="Shape" descr="A dot"/><a:graphic><a:graphicData uri="${uri}">${inside}</a:graphicData></a:graphic></wp:inline></w:drawing>`;

export const picture = (id = "png"): string =>
  run(
    drawing(
      `${OFFICE}/drawingml/2006/picture`,
      `<pic:pic><pic:blipFill><a:blip r:embed="${id}"/></pic:blipFill></pic:pic>`,
    ),
  );

export function textBox(content: string): string {
  const inside = `<w:txbxContent>${content}</w:txbxContent>`;
  const shape = drawing(
    "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    `<wps:wsp><wps:spPr><a:prstGeom prst="rect"/></wps:spPr><wps:txbx>${inside}</wps:txbx><wps:bodyPr/></wps:wsp>`,
  );
  return run(
    `<mc:AlternateContent><mc:Choice Requires="wps">${shape}</mc:Choice><mc:Fallback><w:pict><v:shape><v:textbox>${inside}</v:textbox></v:shape></w:pict></mc:Fallback></mc:AlternateContent>`,
  );
}

/** Rejects the revisions of "Teacher". A paragraph mark of theirs becomes a deleted one, which a reader passes over. */
export const rejected = (file: Uint8Array): Uint8Array =>
  mapParts(file, (xml) =>
    xml
      .replace(/<w:(ins|del)( [^>]*"Teacher"[^>]*\/>)/g, (_, kind, rest) => (kind === "ins" ? `<w:del${rest}` : ""))
      .replace(/<w:ins [^>]*"Teacher"[^>]*>.*?<\/w:ins>/g, "")
      .replace(/<w:del [^>]*"Teacher"[^>]*[^/]>(.*?)<\/w:del>/g, (_, runs) =>
        runs.replaceAll("w:delText", "w:t").replaceAll("w:delInstr", "w:instr"),
      ),
  );

const valuesOf = (attrs: DocNode["attrs"] = {}): string => {
  const values = Object.entries(attrs).filter(([key]) => key !== "id" && key !== "picture");
  return values.length ? `[${values.map(([key, value]) => `${key}=${value}`).join(" ")}]` : "";
};

/** Such as `heading[level=1](A bold{big} title)`. A plain paragraph is only its text. */
export function sketch(node: DocNode): string {
  if (node.text)
    return (node.marks ?? []).reduceRight((text, mark) => `${mark.type}${valuesOf(mark.attrs)}{${text}}`, node.text);
  const name = node.type + valuesOf(node.attrs);
  const inside = node.content?.map(sketch).join(node.type === "paragraph" || node.type === "heading" ? "" : " | ");
  if (inside === undefined) return `<${name}>`;
  return /^(?:doc|paragraph|listItem|tableCell)$/.test(name) ? inside : `${name}(${inside})`;
}
