import type { Node } from "@tiptap/pm/model";
import type { DocNode } from "../../core/document/node.ts";

const converted = new WeakMap<Node, DocNode>();

/** As `toJSON`, but a block that has not changed is not converted again. */
export function jsonOf(doc: Node): DocNode {
  const content = doc.children.map((block) => {
    if (!converted.has(block)) converted.set(block, block.toJSON());
    return converted.get(block) as DocNode;
  });
  return { type: doc.type.name, content };
}
