/**
 * What the PDF, Word and HTML writers take. Its nodes are those of `Contents`, with these extras at a section's top level:
 * paragraph {number}, which hangs in the margin; paragraph {small}; nameLine {symbol}; and glossed {glosses: DocNode[]},
 * whose blocks leave a margin free for those small paragraphs.
 */
import { blocksOf, titleOf } from "../document/block.ts";
import type { Contents } from "../document/contents.ts";
import { type DocNode, inlineNodes, OBJECT } from "../document/node.ts";

/** Starts on a new page, and counts its pages and notes from 1. */
export interface Section {
  nodes: DocNode[];
  /** One short line, beside the page number. */
  footer: string;
}

export interface Printout {
  /** For the file's properties. */
  title: string;
  sections: Section[];
  pictures: Contents["pictures"];
}

/** The blocks that hold more than pictures, with their words alone. */
export const wordedBlocks = (doc: DocNode) =>
  blocksOf(doc)
    .map((block) => ({ ...block, text: block.text.replaceAll(OBJECT, "").trim() }))
    .filter((block) => block.text);

export const plainPrintout = ({ doc, pictures }: Contents): Printout => ({
  title: titleOf(wordedBlocks(doc)),
  sections: [{ nodes: doc.content ?? [], footer: "" }],
  pictures,
});

type Words = string | DocNode[];

const inline = (words: Words): DocNode[] => (typeof words === "string" ? inlineNodes(words) : words);

export const bold = (text: string): DocNode[] => inlineNodes(text, [{ type: "bold" }]);

export const paragraph = (...words: Words[]): DocNode => ({ type: "paragraph", content: words.flatMap(inline) });

export const smallPrint = (...words: Words[]): DocNode => ({ ...paragraph(...words), attrs: { small: true } });

export const heading = (level: number, text: string): DocNode => ({
  type: "heading",
  attrs: { level },
  content: inline(text),
});

/** Without a `head`, each row's first cell is its header. */
export function table(rows: Words[][], head?: string[]): DocNode {
  const row = (cells: Words[], headers: number): DocNode => ({
    type: "tableRow",
    content: cells.map((words, i) => ({
      type: i < headers ? "tableHeader" : "tableCell",
      content: [paragraph(words)],
    })),
  });
  const body = rows.map((cells) => row(cells, head ? 0 : 1));
  return { type: "table", content: head ? [row(head, head.length), ...body] : body };
}

/** A title, cut to fit a footer. */
export const shortTitle = (title: string): string => title.replace(/\s+/g, " ").replace(/^(.{40}).{2,}/u, "$1…");
