import { type DocNode, inlineText, isTextblock } from "../../core/document/node.ts";
import { parsePlain } from "../../core/document/plain.ts";
import { applyEdits } from "../../core/text/diff.ts";
import type { Format } from "./format.ts";

const SHIFTED = { superscript: ["^", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻"], subscript: ["_", "₀₁₂₃₄₅₆₇₈₉₊₋₋"] };

/** A raised 3 after 10 must not read as 103. */
function inline(node: DocNode): string {
  const { type, text, attrs, marks } = node;
  if (type === "noteMark") return `[${attrs?.label}]`;
  if (type === "image") return attrs?.alt ? `[Picture: ${attrs.alt}]` : "";
  if (type === "object") return attrs?.markdown ? "" : `[${attrs?.label}]`;
  const shift = marks?.find((mark) => mark.type in SHIFTED)?.type as keyof typeof SHIFTED | undefined;
  if (!text || !shift || /^(?:st|nd|rd|th|\W*)$/.test(text)) return inlineText(node);
  const [sign, digits] = SHIFTED[shift];
  return /^[\d+−-]+$/.test(text)
    ? [...text].map((digit) => digits["0123456789+−-".indexOf(digit)]).join("")
    : `${sign}(${text})`;
}

function write(node: DocNode): string {
  if (isTextblock(node) || node.type === "codeBlock") return (node.content ?? []).map(inline).join("");
  const parts = (node.content ?? []).map(write);
  const marked = (marker: (i: number) => string): string =>
    parts.map((part, i) => marker(i) + part.replaceAll("\n", `\n${" ".repeat(marker(i).length)}`)).join("\n");
  if (node.type === "bulletList") return marked(() => "- ");
  if (node.type === "orderedList") return marked((i) => `${Number(node.attrs?.start ?? 1) + i}. `);
  if (node.type === "note") return `[${node.attrs?.label}] ${parts.join("\n")}`;
  if (node.type === "tableRow") return parts.join("\t");
  return parts.filter(Boolean).join(node.type === "doc" || node.type === "blockquote" ? "\n\n" : "\n");
}

export const format: Format = {
  parse: parsePlain,
  write: ({ doc }) => `${write(doc)}\n`,
  patch(source, texts) {
    const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
    const edits = [...parsePlain(source).offsets].flatMap(([id, offsets]) => {
      const text = texts.get(id)?.replaceAll("\n", lineEnd);
      return text === undefined ? [] : [{ start: offsets[0], end: offsets[offsets.length - 1] + 1, text }];
    });
    return applyEdits(source, edits);
  },
};
