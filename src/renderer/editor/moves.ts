import { Extension } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";

function blocksIn(doc: Node, from = 0, to = doc.content.size): { id: string; text: string; at: number }[] {
  const blocks: ReturnType<typeof blocksIn> = [];
  doc.nodesBetween(
    from,
    to,
    (node, at) => void ("id" in node.attrs && blocks.push({ id: node.attrs.id, text: node.textContent, at })),
  );
  return blocks;
}

/** A paragraph that is cut and pasted gets its id back, and with it its versions and questions. */
export const Moves = Extension.create({
  name: "moves",
  addProseMirrorPlugins() {
    let cut = new Map<string, string>();
    return [
      new Plugin({
        appendTransaction(transactions, before, { doc, tr }) {
          const event = transactions[0].getMeta("uiEvent");
          const { from, to } = before.selection;
          if (event === "cut") cut = new Map(blocksIn(before.doc, from, to).map(({ text, id }) => [text, id]));
          if (event !== "paste" || !cut.size) return null;
          const blocks = blocksIn(doc);
          for (const [text, id] of cut) {
            const [holder, moved] = [
              blocks.find((block) => block.id === id),
              blocks.find((block) => block.text === text),
            ];
            if (!text || !moved || holder?.text === text) continue;
            tr.setNodeAttribute(moved.at, "id", id);
            if (holder) tr.setNodeAttribute(holder.at, "id", crypto.randomUUID());
          }
          return tr.docChanged ? tr : null;
        },
      }),
    ];
  },
});
