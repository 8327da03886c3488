import { type DocNode, inlineText, type Mark, mapTextblocks, textOf } from "../document/node.ts";
import type { Span } from "../text/span.ts";
import { findTerm } from "../text/term.ts";
import type { BankWord } from "./handout.ts";

function withMarks(block: DocNode, span: Span, added: Mark[]): DocNode {
  let at = 0;
  const content = (block.content ?? []).flatMap((node) => {
    const [start, end] = [Math.max(0, span.start - at), Math.max(0, span.end - at)];
    at += inlineText(node).length;
    if (!node.text) return [node];
    const own = (node.marks ?? []).filter((mark) => !added.some(({ type }) => type === mark.type));
    return [
      { ...node, text: node.text.slice(0, start) },
      { ...node, text: node.text.slice(start, end), marks: [...own, ...added] },
      { ...node, text: node.text.slice(end) },
    ].filter((part) => part.text);
  });
  return { ...block, content };
}

/** Marks each word once. Give `mark` a text's blocks in reading order; `unused` holds the words that it has not yet met. */
export function firstUses(words: BankWord[], markTypes: string[]) {
  const unused = new Set(words);
  const marks = markTypes.map((type) => ({ type }));
  function mark(node: DocNode): { node: DocNode; found: BankWord[] } {
    const found: BankWord[] = [];
    const marked = mapTextblocks(node, (block) => {
      const text = textOf(block);
      const uses = [...unused].flatMap((entry) => findTerm(text, entry.word).map((span) => ({ entry, span }))[0] ?? []);
      for (const { entry } of uses.sort((a, b) => a.span.start - b.span.start)) {
        unused.delete(entry);
        found.push(entry);
      }
      return uses.reduce((done, { span }) => withMarks(done, span, marks), block);
    });
    return { node: marked, found };
  }
  return { mark, unused };
}
