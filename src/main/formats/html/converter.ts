import type { Contents } from "../../../core/document/contents.ts";
import { type DocNode, isTextblock, mapTextblocks } from "../../../core/document/node.ts";
import { Album, type Lookup } from "./album.ts";
import { BLOCKS, type Child, childrenOf, type Element, isBlock, names, rawText } from "./element.ts";
import { Flow, orEmpty } from "./flow.ts";
import { formulaOf } from "./formula.ts";
import { type Counter, counterOf, itemOf, nestLists, type Place, placeOf } from "./list.ts";
import { type Look, lookOf } from "./look.ts";
import { type Notes, takeNotes } from "./note.ts";
import { isLayout, tableOf } from "./table.ts";
import { isLabelled, wordItemOf } from "./word-item.ts";

const LISTS = names("ul ol menu dir");

const paragraphsIn = (node: DocNode): DocNode[] =>
  isTextblock(node) || node.type === "codeBlock"
    ? [{ type: "paragraph", content: node.content }]
    : (node.content ?? []).flatMap(paragraphsIn);

/** A note's paragraphs, without the label that opens them or the full stop that is left of it. */
function noteOf({ label, written }: Notes["notes"][number], blocks: DocNode[]): DocNode {
  const paragraphs = blocks.flatMap(paragraphsIn);
  const line = paragraphs[0]?.content ?? [];
  const opening = /^[[(]?([\w*†‡§]*)(?:[\]).:]+(?: |$)|$)/.exec(line[0]?.text ?? "?");
  if (opening && (!opening[1] || opening[1] === written)) {
    line[0].text = line[0].text?.slice(opening[0].length);
    if (!line[0].text) line.shift();
    if (line[0]?.text) line[0].text = line[0].text.trimStart();
    if (line[0]?.text === "") line.shift();
  }
  return { type: "note", attrs: { label }, content: orEmpty(paragraphs.filter(({ content }) => content?.length)) };
}

/** The document in a tree that `applyStyles` has been through. What a `template` holds is read only if it is a note. */
export function contentsOf(root: Element, lookup?: Lookup): Contents {
  const album = new Album(lookup);
  const { notes, marks } = takeNotes(root);
  const wordItems = new Map<number, Place>();

  function read(children: Child[], look: Look): DocNode[] {
    const flow = new Flow();
    for (const child of children) visit(child, look, flow);
    return nestLists(flow.blocks);
  }

  function inlineOf(node: Element): DocNode | undefined {
    if (marks.has(node)) return { type: "noteMark", attrs: { label: marks.get(node) } };
    return /math$/.test(node.name) ? formulaOf(node) : album.nodeOf(node);
  }

  /** For the elements that make blocks of their own. Others only pass their look on. */
  function blocksOf(node: Element, look: Look, counter?: Counter): DocNode[] | undefined {
    const { name, children } = node;
    if (name === "hr") return [{ type: "horizontalRule" }];
    if (name === "li" && !childrenOf(node).some(isLabelled))
      return itemOf(placeOf(node, counter), read(children, look));
    if (name === "table" && !isLayout(node)) return tableOf(node, look, read);
    if (name === "blockquote") {
      const content = read(children, look);
      return content.length ? [{ type: "blockquote", content }] : [];
    }
    if (name === "pre") {
      const lines = (child: Child): string =>
        typeof child === "string" || child.name === "br"
          ? rawText(child)
          : child.children.map(lines).join("") + (BLOCKS.has(child.name) ? "\n" : "");
      const text = lines(node).replace(/\r\n?/g, "\n").replace(/^\n+/, "").trimEnd();
      return text ? [{ type: "codeBlock", content: [{ type: "text", text }] }] : [];
    }
    const item = wordItemOf(node, wordItems);
    return item && itemOf(item.place, read(item.rest, look));
  }

  function visit(node: Child, outer: Look, flow: Flow, counter?: Counter): void {
    if (typeof node === "string") flow.addText(node, outer);
    else if (node.name === "br") flow.addBreak();
    else if (node.name === "input" && (node.attrs.type ?? "text") === "text")
      flow.addText(node.attrs.value || "______", outer);
    else if (marks.has(node) || /^(?:img|svg|(?:\w+:)?math)$/.test(node.name)) {
      const inline = inlineOf(node);
      if (inline) flow.addInline(inline, outer);
    } else if (node.name !== "template") {
      const look = lookOf(node, outer);
      const blocks = blocksOf(node, look, counter);
      if (blocks || isBlock(node)) flow.addBlocks(blocks);
      if (blocks) return;
      const within = LISTS.has(node.name) ? counterOf(node, counter) : counter;
      const children = node.name === "q" ? ["“", ...node.children, "”"] : node.children;
      for (const child of children) visit(child, look, flow, within);
      if (isBlock(node)) flow.addBlocks();
    }
  }

  const body = read(root.children, {});
  while (notes.length && body.at(-1)?.type === "horizontalRule") body.pop();
  const content = [...orEmpty(body), ...notes.map((note) => noteOf(note, read(note.body.children, {})))];
  let count = 0;
  const doc = mapTextblocks({ type: "doc", content }, (block) => ({
    ...block,
    attrs: { id: `b${++count}`, ...block.attrs },
  }));
  const pictures = album.missing > 1 ? `${album.missing} pictures` : "1 picture";
  const notices = [
    `${pictures} did not come with the text. A label stands in ${album.missing > 1 ? "each" : "its"} place.`,
  ];
  return { doc, pictures: album.pictures, notices: album.missing ? notices : [] };
}
