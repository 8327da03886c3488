/** Paragraphs in a row, as Word and OpenDocument files both hold them, and the lists and quotations that they make. */
import { checkLength } from "../../../core/document/limits.ts";
import { type DocNode, mapTextblocks, textOf } from "../../../core/document/node.ts";

/** "1" is for digits. */
export type Numeral = "1" | "a" | "A" | "i" | "I";

export interface Marker {
  depth: number;
  /** Absent for a bullet. */
  numeral?: Numeral;
  number: number;
}

export interface Entry {
  node: DocNode;
  /** It opens a list item. */
  marker?: Marker;
  /** It carries on the last item at this depth. */
  under?: number;
  quoted?: boolean;
}

const ROMAN = Object.entries({
  m: 1000,
  cm: 900,
  d: 500,
  cd: 400,
  c: 100,
  xc: 90,
  l: 50,
  xl: 40,
  x: 10,
  ix: 9,
  v: 5,
  iv: 4,
  i: 1,
});

function roman(number: number): string {
  const found = ROMAN.find(([, value]) => value <= number);
  return found ? found[0] + roman(number - found[1]) : "";
}

export function spell(number: number, numeral: Numeral = "1"): string {
  if (numeral === "1" || !(number >= 1 && number < 4000)) return String(number);
  const letters = /i/i.test(numeral)
    ? roman(number)
    : String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  return /[AI]/.test(numeral) ? letters.toUpperCase() : letters;
}

/** What a paragraph style's name says. Files keep the English names of built-in styles, whatever the program's language. */
export function roleOf(name: string): { level?: number; quoted?: boolean } | undefined {
  const heading = /^(?:heading ?(\d+)|title|(subtitle))$/i.exec(name);
  if (heading) return { level: Number(heading[1] ?? (heading[2] ? 2 : 1)) };
  return /^(?:(?:intense |block )?quot(?:e|ations?)|block text)$/i.test(name) ? { quoted: true } : undefined;
}

export const isCodeStyle = (name: string): boolean =>
  /^(?:verbatim char|html code|source text|(?:inline )?code)$/i.test(name);

const ALIGNMENTS: Record<string, string> = {
  center: "center",
  right: "right",
  end: "right",
  both: "justify",
  justify: "justify",
};

/** A heading if it has a level. Its automatic `number` is put before it, marked as a field so that it is not rewritten. */
export function textblock(content: DocNode[], level?: number, alignment = "", number = ""): DocNode {
  const attrs = Object.hasOwn(ALIGNMENTS, alignment) ? { textAlign: ALIGNMENTS[alignment] } : {};
  if (!level || !content.length) return { type: "paragraph", attrs, content };
  const numbered = number ? [{ type: "text", text: number, marks: [{ type: "field" }] }, ...content] : content;
  return { type: "heading", attrs: { ...attrs, level: Math.min(level, 6) }, content: numbered };
}

function listFor({ numeral, number }: Marker): DocNode {
  if (!numeral) return { type: "bulletList", content: [] };
  return { type: "orderedList", attrs: { start: number, ...(numeral !== "1" && { type: numeral }) }, content: [] };
}

/** Gathers items into lists. Where the numbers jump, another list starts, so that each item keeps its own. */
export function nest(entries: Entry[]): DocNode[] {
  const blocks: DocNode[] = [];
  const open: { last: Marker; list: DocNode }[] = [];
  const innermost = (): DocNode[] => open.at(-1)?.list.content?.at(-1)?.content ?? blocks;
  for (const { node, marker, under, quoted } of entries) {
    while (open.length && open[open.length - 1].last.depth > (marker?.depth ?? under ?? -1)) open.pop();
    if (marker) {
      const level = open.at(-1)?.last.depth === marker.depth ? open.pop() : undefined;
      const follows =
        level?.last.numeral === marker.numeral && (!marker.numeral || level?.last.number === marker.number - 1);
      const list = level && follows ? level.list : listFor(marker);
      if (list !== level?.list) innermost().push(list);
      list.content?.push({ type: "listItem", content: [node] });
      open.push({ last: marker, list });
    } else if (quoted) {
      if (innermost().at(-1)?.type !== "blockquote") innermost().push({ type: "blockquote", content: [] });
      innermost().at(-1)?.content?.push(node);
    } else innermost().push(node);
  }
  return blocks;
}

export const cellNode = (content: DocNode[], header: boolean, colspan = 1, rowspan = 1): DocNode => ({
  type: header ? "tableHeader" : "tableCell",
  attrs: { ...(colspan > 1 && { colspan }), ...(rowspan > 1 && { rowspan }) },
  content,
});

/** The document, with an id on each paragraph and heading. `named` hears which node got which. */
export function documentOf(content: DocNode[], named?: (block: DocNode, id: string) => void): DocNode {
  const texts: string[] = [];
  const doc = mapTextblocks({ type: "doc", content }, (block) => {
    const id = `b${texts.push(textOf(block))}`;
    named?.(block, id);
    return { ...block, attrs: { id, ...block.attrs } };
  });
  checkLength(texts.join(" "));
  return doc;
}
