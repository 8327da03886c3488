import { editsBetween } from "../text/diff.ts";
import { type DocNode, inlineNodes, inlineText, type Mark, mapTextblocks, OBJECT, sameMark, textOf } from "./node.ts";

/** The inline nodes between two offsets of a block's text. */
function slice(block: DocNode, from: number, to: number): DocNode[] {
  let at = 0;
  return (block.content ?? []).flatMap((node) => {
    const start = at;
    at += inlineText(node).length;
    if (at <= from || start >= to || from === to) return [];
    return [node.text ? { ...node, text: node.text.slice(Math.max(0, from - start), to - start) } : node];
  });
}

const sharedMarks = (nodes: DocNode[]): Mark[] =>
  (nodes[0]?.marks ?? []).filter((mark) => nodes.every((node) => node.marks?.some((other) => sameMark(mark, other))));

/**
 * The block with new text. Words that stay keep their formatting. New words take what all the words that they replace had,
 * or both of their neighbours; a link is kept even if it covered only part. Pictures are never lost.
 */
function withText(block: DocNode, text: string): DocNode {
  const before = textOf(block);
  const content: DocNode[] = [];
  let at = 0;
  for (const edit of editsBetween(before, text)) {
    const replaced = slice(block, edit.start, edit.end);
    const marks = sharedMarks(replaced.length ? replaced : slice(block, edit.start - 1, edit.end + 1));
    const link = replaced.flatMap((node) => node.marks ?? []).find((mark) => mark.type === "link");
    if (link && !marks.some((mark) => mark.type === "link")) marks.push(link);
    content.push(
      ...slice(block, at, edit.start),
      ...inlineNodes(edit.text.replaceAll(OBJECT, ""), marks),
      ...replaced.filter((node) => !node.text && node.type !== "hardBreak"),
    );
    at = edit.end;
  }
  return { ...block, content: [...content, ...slice(block, at, before.length)] };
}

/** A copy of the document with new text for some blocks, by id. */
export const withRewrites = (doc: DocNode, texts: ReadonlyMap<string, string>): DocNode =>
  mapTextblocks(doc, (block) => {
    const text = texts.get(String(block.attrs?.id));
    return text === undefined ? block : withText(block, text);
  });
