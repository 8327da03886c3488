export interface Mark {
  type: string;
  attrs?: Record<string, unknown>;
}

/** A document, in ProseMirror's JSON form. Each paragraph and heading has an `id` attribute that lasts through edits. */
export interface DocNode {
  type: string;
  attrs?: Record<string, unknown>;
  content?: DocNode[];
  text?: string;
  marks?: Mark[];
}

/** A document with the way back to the text that it was read from. */
export interface Parsed {
  doc: DocNode;
  /** By block id: for each character of the block's text, its offset in the source. */
  offsets: Map<string, number[]>;
}

/** Stands in a block's text for a picture or another object, so that it takes one position, as in the editor. */
export const OBJECT = "\uFFFC";

export const sameMark = (a: Mark, b: Mark): boolean => JSON.stringify(a) === JSON.stringify(b);

export const isTextblock = (node: DocNode): boolean => node.type === "paragraph" || node.type === "heading";

export const inlineText = (node: DocNode): string => node.text ?? (node.type === "hardBreak" ? "\n" : OBJECT);

export const textOf = (block: DocNode): string => (block.content ?? []).map(inlineText).join("");

/** Text as inline nodes, with a hard break for each line feed. */
export const inlineNodes = (text: string, marks?: Mark[]): DocNode[] =>
  text
    .split(/(\n)/)
    .filter(Boolean)
    .map((part) =>
      part === "\n" ? { type: "hardBreak" } : { type: "text", text: part, ...(marks?.length && { marks }) },
    );

/** A copy of the document in which `change` has replaced each paragraph and heading. */
export function mapTextblocks(node: DocNode, change: (block: DocNode) => DocNode): DocNode {
  if (isTextblock(node)) return change(node);
  return node.content ? { ...node, content: node.content.map((child) => mapTextblocks(child, change)) } : node;
}
