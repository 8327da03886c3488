/**
 * What every reader makes and every writer takes. The nodes are those of the editor's schema, and no others.
 *
 * Blocks: paragraph {id, textAlign?}, heading {id, level, textAlign?}, bulletList, orderedList {start, type?: "a" | "A" | "i" | "I"},
 * listItem (opens with a paragraph), blockquote, codeBlock, horizontalRule, table, tableRow, tableCell and tableHeader
 * {colspan?, rowspan?}, and note {label}: a footnote's or endnote's paragraphs, at the end of the document.
 * Inline: text, hardBreak, image {picture, alt, width?, height?} in CSS pixels, noteMark {label}, and object {label, markdown?}
 * for what cannot be shown. Marks: bold, italic, underline, strike, code, subscript, superscript, link {href}, field for text that
 * a program makes, and locked for text that the user will not have rewritten.
 */
import type { DocNode } from "./node.ts";

export interface Picture {
  /** A media type, such as "image/png". */
  type: string;
  bytes: Uint8Array;
}

export interface Contents {
  doc: DocNode;
  /** By the `picture` attribute of their nodes. */
  pictures: Map<string, Picture>;
  /** What the user must know about the reading, such as that a page was scanned. */
  notices?: string[];
}
