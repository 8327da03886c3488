import type { BlockContent, FootnoteDefinition, Heading, PhrasingContent, RootContent } from "mdast";
import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { type DocNode, type Mark, sameMark, textOf } from "../../core/document/node.ts";
import { MARK_OF, VERBATIM } from "./markdown-reader.ts";

const TYPE_OF = Object.fromEntries(Object.entries(MARK_OF).map(([type, mark]) => [mark, type]));

function leaf({ type, text = "", marks, attrs }: DocNode): PhrasingContent {
  if (type === "hardBreak") return { type: "break" };
  if (type === "object")
    return attrs?.markdown
      ? { type: "html", value: String(attrs.markdown) }
      : { type: "text", value: `[${attrs?.label}]` };
  if (type === "image") return { type: "image", url: String(attrs?.url ?? ""), alt: String(attrs?.alt ?? "") };
  if (type === "noteMark") return { type: "footnoteReference", identifier: String(attrs?.label) };
  const tag = marks?.find((mark) => mark.type.endsWith("script"))?.type.slice(0, 3);
  if (tag)
    return {
      type: "html",
      value: `<${tag}>${text.replace(/[^\p{L}\p{N} +-]/gu, (sign) => `&#${sign.codePointAt(0)};`)}</${tag}>`,
    };
  return { type: marks?.some((mark) => mark.type === "code") ? "inlineCode" : "text", value: text };
}

/** Nests the marks of flat inline nodes. `open` are those that already surround them all. */
function phrasing(nodes: DocNode[], open: Mark[] = []): PhrasingContent[] {
  const content: PhrasingContent[] = [];
  for (let i = 0; i < nodes.length; ) {
    const mark = nodes[i].marks?.find(
      (own) => (own.type === "link" || own.type in TYPE_OF) && !open.some((other) => sameMark(own, other)),
    );
    if (!mark) {
      const [next, last] = [leaf(nodes[i++]), content.at(-1)];
      if (next.type === "text" && last?.type === "text") last.value += next.value;
      else content.push(next);
      continue;
    }
    const from = i;
    while (nodes[i]?.marks?.some((other) => sameMark(mark, other))) i++;
    const children = phrasing(nodes.slice(from, i), [...open, mark]);
    const wrapper =
      mark.type === "link"
        ? { type: "link", url: mark.attrs?.href, title: mark.attrs?.title }
        : { type: TYPE_OF[mark.type] };
    content.push({ ...wrapper, children } as PhrasingContent);
  }
  return content;
}

function block(node: DocNode): BlockContent | FootnoteDefinition {
  const content = node.content ?? [];
  switch (node.type) {
    case "heading":
      return { type: "heading", depth: node.attrs?.level as Heading["depth"], children: phrasing(content) };
    case "blockquote":
      return { type: "blockquote", children: content.map(block) };
    case "bulletList":
    case "orderedList":
      return {
        type: "list",
        ordered: node.type === "orderedList",
        start: node.attrs?.start as number | undefined,
        spread: false,
        children: content.map((item) => ({
          type: "listItem",
          spread: false,
          children: (item.content ?? []).map(block),
        })),
      };
    case "table": {
      const inCell = (cell: DocNode): DocNode[] =>
        cell.content?.flatMap((part, i) =>
          part.content ? [...(i ? [{ type: "text", text: " " }] : []), ...inCell(part)] : [part],
        ) ?? [];
      const cells = (row: DocNode) =>
        (row.content ?? []).map((cell) => ({ type: "tableCell" as const, children: phrasing(inCell(cell)) }));
      return { type: "table", children: content.map((row) => ({ type: "tableRow", children: cells(row) })) };
    }
    case "note":
      return { type: "footnoteDefinition", identifier: String(node.attrs?.label), children: content.map(block) };
    case "horizontalRule":
      return { type: "thematicBreak" };
    case "codeBlock":
      return node.attrs?.language === VERBATIM
        ? { type: "html", value: textOf(node) }
        : { type: "code", lang: node.attrs?.language as string, value: textOf(node) };
    default:
      return { type: "paragraph", children: phrasing(content) };
  }
}

export const writeMarkdown = (blocks: DocNode[]): string =>
  toMarkdown(
    { type: "root", children: blocks.map(block) as RootContent[] },
    { bullet: "-", extensions: [gfmToMarkdown()] },
  );
