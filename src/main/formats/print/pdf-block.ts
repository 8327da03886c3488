import type { Content, OrderedListType } from "pdfmake/interfaces.js";
import type { DocNode } from "../../../core/document/node.ts";
import { COLOURS } from "../../../core/print/paper.ts";
import { type Frame, label, lines } from "./pdf-paragraph.ts";
import { barred, HAIRLINE, INDENT, table } from "./pdf-table.ts";
import { levelOf, startOf } from "./run.ts";

const LIST_TYPES: Record<string, OrderedListType> = {
  a: "lower-alpha",
  A: "upper-alpha",
  i: "lower-roman",
  I: "upper-roman",
};

export const rule = (width: number, y = 0): Content => ({
  canvas: [{ type: "line", x1: 0, y1: y, x2: width, y2: y, lineWidth: HAIRLINE, lineColor: COLOURS.line }],
});

/** Space goes above a block, never below: at the foot of a page, space below would open an empty one. */
const stack = (nodes: DocNode[] = [], frame: Frame, gap = frame.page.gap / 2): Content[] =>
  nodes.length ? nodes.map((node, i) => ({ stack: [block(node, frame)], marginTop: i && gap })) : [" "];

const narrower = (frame: Frame, by: number): Frame => ({ ...frame, width: Math.max(frame.width - by, 2 * INDENT) });

export function block(node: DocNode, frame: Frame): Content {
  const { page, width, fontSize } = frame;
  const { attrs = {}, content = [] } = node;
  const small = { ...frame, fontSize: Math.min(fontSize, page.smallSize) };
  switch (node.type) {
    case "heading": {
      const style = {
        ...frame,
        fontSize: (page.headingSizes[levelOf(node) - 1] * fontSize) / page.fontSize,
        bold: true,
      };
      return { stack: [lines(node, style)], color: COLOURS.heading, lineHeight: page.lineHeight - 0.2 };
    }
    case "bulletList":
    case "orderedList": {
      const inner = narrower(frame, 4 * fontSize);
      const items = content.map((item, i) => ({
        stack: stack(item.content, inner, page.gap / 3),
        marginTop: i && page.gap / 3,
      }));
      const list =
        node.type === "bulletList"
          ? { ul: items }
          : { ol: items, start: startOf(node), type: LIST_TYPES[String(attrs.type)] };
      return { ...list, marginLeft: Math.min(INDENT, width / 30) };
    }
    case "blockquote":
      return barred(stack(content, narrower(frame, 2 * INDENT)), frame);
    case "codeBlock": {
      const code = label(content.map((part) => part.text ?? "\n").join(""), frame, "code");
      return barred([{ ...code, fontSize: small.fontSize, preserveLeadingSpaces: true }], frame, COLOURS.fill);
    }
    case "horizontalRule":
      return rule(width, fontSize / 2);
    case "table":
      return table(node, frame, stack);
    case "note": {
      const indent = small.fontSize * (1 + page.letterWidth * Math.min(String(attrs.label).length, 8));
      const text = { stack: stack(content, narrower(small, indent)), width: width - indent };
      return { columns: [{ ...label(attrs.label, frame), width: indent }, text], fontSize: small.fontSize };
    }
    case "nameLine": {
      const field = (name: string, length: number) => [
        { ...label(name, frame), width: "auto" },
        { stack: [rule(length, fontSize * 1.15)], width: length },
      ];
      const room = width - fontSize * (10 * page.letterWidth + 2) - 4 * INDENT;
      const symbol = { ...label(attrs.symbol, { ...frame, fonts: ["sans"] }), alignment: "right" as const };
      const columns = [...field("Name", room * 0.68), ...field("Date", room * 0.32), symbol];
      return { columns, columnGap: INDENT / 2, color: COLOURS.quiet };
    }
    case "glossed": {
      const inner = narrower(frame, page.glossWidth);
      const glosses = (attrs.glosses as DocNode[]).map((gloss) =>
        barred([lines(gloss, small)], { ...frame, width: page.glossWidth }),
      );
      const margin = {
        stack: glosses.map((gloss, i) => ({ stack: [gloss], marginTop: i && page.gap / 2 })),
        color: COLOURS.heading,
      };
      return {
        columns: [
          { stack: stack(content, inner), width: inner.width },
          { ...margin, width: page.glossWidth - INDENT },
        ],
        columnGap: INDENT,
      };
    }
    default: {
      if (attrs.small) return { stack: [lines(node, small)], color: COLOURS.quiet };
      if (!attrs.number) return lines(node, frame);
      const number = {
        ...label(attrs.number, frame),
        width: page.numberWidth - INDENT,
        alignment: "right" as const,
        noWrap: true,
        color: COLOURS.quiet,
        fontSize: small.fontSize,
        lineHeight: (page.lineHeight * fontSize) / small.fontSize,
      };
      return {
        columns: [number, { stack: [lines(node, frame)], width }],
        columnGap: INDENT,
        marginLeft: -page.numberWidth,
      };
    }
  }
}
