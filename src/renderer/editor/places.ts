/** Between the editor's positions and offsets in a block's text. */
import type { Editor } from "@tiptap/core";
import { textOf } from "../../core/document/node.ts";
import type { Span } from "../../core/text/span.ts";

export type Place = Span & { blockId: string };

/** The selection, block by block. With a bare cursor, the character beside it. */
export function selectedPlaces({ state: { doc, selection } }: Editor): Place[] {
  const places: Place[] = [];
  doc.nodesBetween(selection.from, selection.to, (node, position) => {
    if (!node.attrs.id) return true;
    const [start, end] = [selection.from, selection.to].map((at) =>
      Math.min(node.content.size, Math.max(0, at - position - 1)),
    );
    const [before, after] = selection.empty ? [Math.max(0, start - 1), end + 1] : [start, end];
    if (after > before && node.type.name !== "heading")
      places.push({ blockId: node.attrs.id, start: before, end: after });
    return false;
  });
  return places;
}

/** Puts the cursor in a block, in the middle of the screen: in some words, if they are given. Typing may have moved those from `start`. */
export function goTo(editor: Editor, blockId: string, words?: { text: string; start: number }): void {
  editor.state.doc.descendants((node, position) => {
    if (node.attrs.id !== blockId) return !node.isTextblock;
    const text = textOf(node.toJSON());
    const offset = !words ? 0 : 1 + (text.startsWith(words.text, words.start) ? words.start : text.indexOf(words.text));
    const at = position + 1 + offset;
    editor.commands.setTextSelection(at);
    editor.view.focus();
    editor.view.dom.closest(".sheet")?.scrollBy(0, editor.view.coordsAtPos(at).top - innerHeight / 2.6);
    return false;
  });
}
