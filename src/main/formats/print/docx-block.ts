import { type ILevelsOptions, Paragraph, type Table } from "docx";
import type { DocNode } from "../../../core/document/node.ts";
import { type Frame, numbered, paragraph, plain } from "./docx-paragraph.ts";
import { HAIRLINE, INDENT, twips } from "./docx-style.ts";
import { glossed, table } from "./docx-table.ts";
import { startOf } from "./run.ts";

const FORMATS: Record<string, ILevelsOptions["format"]> = {
  a: "lowerLetter",
  A: "upperLetter",
  i: "lowerRoman",
  I: "upperRoman",
};
const DEEPEST = 8;

function list(node: DocNode, frame: Frame): (Paragraph | Table)[] {
  const level = Math.min(frame.depth, DEEPEST);
  const step = Math.min(2 * frame.part.page.fontSize, frame.width / 8);
  const indent = Math.min(frame.indent + step, frame.width * 0.7);
  const marker =
    node.type === "bulletList"
      ? { format: "bullet" as const, text: level % 2 ? "–" : "•" }
      : { format: FORMATS[String(node.attrs?.type)] ?? "decimal", text: `%${level + 1}.`, start: startOf(node) };
  const style = { paragraph: { indent: { left: twips(indent), hanging: twips(step * 0.9) } } };
  const numbering = { reference: frame.part.list({ level, ...marker, style }), level };
  const inner = {
    ...frame,
    indent,
    depth: level + 1,
    style: frame.style === "BodyText" ? "ListParagraph" : frame.style,
  };
  return (node.content ?? []).flatMap(({ content: [first, ...rest] = [] }) => [
    paragraph(first ?? { type: "paragraph" }, inner, { numbering }),
    ...blocks(rest, inner),
  ]);
}

function block(node: DocNode, frame: Frame): (Paragraph | Table)[] {
  const { attrs = {}, content = [] } = node;
  switch (node.type) {
    case "bulletList":
    case "orderedList":
      return list(node, frame);
    case "blockquote":
      return blocks(content, {
        ...frame,
        style: "Quote",
        indent: Math.min(frame.indent + INDENT / 2, frame.width / 2),
      });
    case "codeBlock":
      return [paragraph(node, { ...frame, style: "Code" })];
    case "horizontalRule":
      return [new Paragraph({ border: { bottom: HAIRLINE } })];
    case "table":
      return table(node, frame, blocks);
    case "note": {
      if (frame.part.footnotes.has(node)) return [];
      const small = { ...frame, style: "SmallPrint" };
      const opens = content[0]?.type === "paragraph";
      const first = paragraph(
        opens ? content[0] : { type: "paragraph" },
        small,
        {},
        plain(`${attrs.label} `, "superscript"),
      );
      return [first, ...blocks(content.slice(Number(opens)), small)];
    }
    case "nameLine": {
      const stop = (share: number) => ({
        type: "left" as const,
        position: twips(frame.width * share),
        leader: "underscore" as const,
      });
      const tabStops = [stop(0.6), stop(0.92), { type: "right" as const, position: twips(frame.width) }];
      return [new Paragraph({ style: "NameLine", tabStops, children: plain(`Name \t Date \t\t${attrs.symbol}`) })];
    }
    case "glossed":
      return [glossed(node, frame, blocks)];
    default:
      if (attrs.number) return [numbered(node, Number(attrs.number), frame)];
      return [paragraph(node, attrs.small ? { ...frame, style: "SmallPrint" } : frame)];
  }
}

/** A table has no space of its own around it, and Word joins two that touch. */
const needsGap = (pair: (string | undefined)[]): boolean =>
  pair.includes("table") && pair.every((type) => type && !["paragraph", "heading"].includes(type));

export const blocks = (nodes: DocNode[], frame: Frame): (Paragraph | Table)[] =>
  nodes.flatMap((node, i) => [
    ...(needsGap([nodes[i - 1]?.type, node.type]) ? [new Paragraph({ style: "TableGap" })] : []),
    ...block(node, frame),
  ]);
