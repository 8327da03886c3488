import { type DocNode, isTextblock, OBJECT, textOf } from "../../core/document/node.ts";
import { parsePlain } from "../../core/document/plain.ts";
import { applyEdits } from "../../core/text/diff.ts";
import type { Format } from "./format.ts";

function write(node: DocNode): string {
  if (isTextblock(node) || node.type === "codeBlock") return textOf(node).replaceAll(OBJECT, "");
  const parts = (node.content ?? []).map(write);
  const marked = (marker: (i: number) => string): string =>
    parts.map((part, i) => marker(i) + part.replaceAll("\n", `\n${" ".repeat(marker(i).length)}`)).join("\n");
  if (node.type === "bulletList") return marked(() => "- ");
  if (node.type === "orderedList") return marked((i) => `${Number(node.attrs?.start ?? 1) + i}. `);
  if (node.type === "tableRow") return parts.join("\t");
  return parts.filter(Boolean).join(node.type === "doc" || node.type === "blockquote" ? "\n\n" : "\n");
}

export const format: Format = {
  parse: parsePlain,
  write: (doc) => `${write(doc)}\n`,
  patch(source, texts) {
    const lineEnd = source.includes("\r\n") ? "\r\n" : "\n";
    const edits = [...parsePlain(source).offsets].flatMap(([id, offsets]) => {
      const text = texts.get(id)?.replaceAll("\n", lineEnd);
      return text === undefined ? [] : [{ start: offsets[0], end: offsets[offsets.length - 1] + 1, text }];
    });
    return applyEdits(source, edits);
  },
};
