import type { Nodes, PhrasingContent, RootContent } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { type DocNode, inlineNodes, type Mark, type Parsed } from "../../core/document/node.ts";
import { endsSentence, LONGEST_VERSE_LINE, wrapTest } from "../../core/document/wrap.ts";
import { type Span, sliceOf } from "../../core/text/span.ts";

export const MARK_OF: Record<string, string> = { strong: "bold", emphasis: "italic", delete: "strike" };
/** The language of a code block that holds Markdown which the editor cannot show, such as HTML or a footnote. */
export const VERBATIM = "verbatim";

const spanOf = ({ position }: Nodes): Span => ({ start: position?.start.offset ?? 0, end: position?.end.offset ?? 0 });

/** Where each character of a node's text stands in the source, past escapes, entities and the prefixes of wrapped lines. */
function locate(text: string, source: string, { start, end }: Span): number[] {
  const raw = source.slice(start, end);
  let at = 0;
  return text.split("").map((character) => {
    const entity = raw[at] === "&" ? /^&#?\w+;/.exec(raw.slice(at, at + 40))?.[0] : undefined;
    const ahead = raw
      .slice(at, at + 200)
      .search(/\s/.test(character) ? /\s/ : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
    const found = entity || ahead < 0 ? at : at + ahead;
    at = entity && !text.includes(entity) ? at + entity.length : found + Number(ahead >= 0);
    return start + Math.min(found, raw.length - 1);
  });
}

/** `spans` gives, by block id, the stretch of the source that holds the block's inline content. */
export function readMarkdown(source: string): Parsed & { spans: Map<string, Span> } {
  // Text copied from a web page has no-break spaces, even after a heading's hashes.
  const root = fromMarkdown(source.replaceAll("\u00A0", " "), {
    extensions: [gfm()],
    mdastExtensions: [gfmFromMarkdown()],
  });
  const definitions = new Map(
    root.children.flatMap((node) => (node.type === "definition" ? [[node.identifier, node]] : [])),
  );
  const carriesOn = wrapTest(source.split(/\r?\n/).map((line) => line.trim()));
  const offsets = new Map<string, number[]>();
  const spans = new Map<string, Span>();

  function textblock(type: string, children: PhrasingContent[], attrs = {}): DocNode {
    const id = `b${offsets.size + 1}`;
    const span = children.length
      ? { start: spanOf(children[0]).start, end: spanOf(children[children.length - 1]).end }
      : { start: 0, end: 0 };
    const lines = sliceOf(source, span)
      .split(/\r?\n/)
      .map((line) => line.trim());
    // A soft line break is a space, except in what can only be a stanza.
    const stanza =
      lines.every((line, i) => line.length <= LONGEST_VERSE_LINE && !(lines[i + 1] && carriesOn(line, lines[i + 1]))) &&
      !lines.every(endsSentence);
    const places: number[][] = [];
    const inline = (node: PhrasingContent, marks: Mark[]): DocNode[] => {
      const within = (mark: Mark): DocNode[] =>
        "children" in node
          ? node.children.flatMap((child) => inline(child, [...marks.filter(({ type }) => type !== mark.type), mark]))
          : [];
      const link =
        node.type === "link" ? node : node.type === "linkReference" ? definitions.get(node.identifier) : undefined;
      if (link) return within({ type: "link", attrs: { href: link.url, title: link.title } });
      if (node.type in MARK_OF) return within({ type: MARK_OF[node.type] });
      if (node.type === "text" || node.type === "inlineCode") {
        const text = node.value.replace(/[^\S\n]*\n\s*|\s+/g, (space) => (stanza && space.includes("\n") ? "\n" : " "));
        places.push(
          locate(
            text,
            source,
            node.position ? spanOf(node) : { start: places.at(-1)?.at(-1) ?? span.start, end: span.end },
          ),
        );
        return inlineNodes(text, node.type === "text" ? marks : [{ type: "code" }]);
      }
      places.push([spanOf(node).start]);
      if (node.type === "break") return [{ type: "hardBreak" }];
      const markdown = sliceOf(source, spanOf(node));
      return [
        {
          type: "object",
          attrs: { markdown, label: "alt" in node ? `Picture: ${node.alt || "no description"}` : markdown },
        },
      ];
    };
    const content = children.flatMap((child) => inline(child, []));
    offsets.set(id, places.flat());
    spans.set(id, span);
    return { type, attrs: { id, ...attrs }, content };
  }

  const blocks = (nodes: RootContent[]): DocNode[] => (nodes.length ? nodes.map(block) : [textblock("paragraph", [])]);
  const code = (text: string, language?: string | null): DocNode => ({
    type: "codeBlock",
    attrs: { language },
    content: text ? [{ type: "text", text: text.replaceAll("\r\n", "\n") }] : [],
  });

  function block(node: RootContent): DocNode {
    switch (node.type) {
      case "paragraph":
        return textblock("paragraph", node.children);
      case "heading":
        return textblock("heading", node.children, { level: node.depth });
      case "blockquote":
        return { type: node.type, content: blocks(node.children) };
      case "listItem": {
        // In the editor, an item opens with a paragraph.
        const opening = node.children[0]?.type === "paragraph" ? [] : [textblock("paragraph", [])];
        return { type: node.type, content: [...opening, ...(node.children.length ? blocks(node.children) : [])] };
      }
      case "list":
        return {
          ...(node.ordered ? { type: "orderedList", attrs: { start: node.start } } : { type: "bulletList" }),
          content: blocks(node.children),
        };
      case "table":
        return {
          type: "table",
          content: node.children.map((row, i) => ({
            type: "tableRow",
            content: row.children.map((cell) => ({
              type: i ? "tableCell" : "tableHeader",
              content: [textblock("paragraph", cell.children)],
            })),
          })),
        };
      case "thematicBreak":
        return { type: "horizontalRule" };
      case "code":
        return code(node.value, node.lang);
      default:
        return code(sliceOf(source, spanOf(node)), VERBATIM);
    }
  }

  return { doc: { type: "doc", content: blocks(root.children) }, offsets, spans };
}
