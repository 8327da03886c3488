import { OBJECT } from "../document/node.ts";
import { applyEdits, editsBetween } from "../text/diff.ts";
import { spansOf } from "../text/span.ts";

/** Objects that hang on a word or open the block, as note marks and floating pictures do. A formula stands between spaces. */
const HANGING = /(?<=^|[^\s\uFFFC])\uFFFC+/g;

/** A block's text without its note marks, which a model would lose, and a way to put them back into a rewrite of it. */
export function withoutNoteMarks(text: string): { bare: string; restore(rewrite: string): string } {
  const marks = spansOf(text, HANGING);
  const bare = text.replace(HANGING, "");
  function restore(rewrite: string): string {
    const edits = marks.length ? editsBetween(bare, rewrite) : [];
    let removed = 0;
    const insertions = marks.map(({ start, end }) => {
      const at = start - removed;
      removed += end - start;
      const before = edits.filter((edit) => edit.start < at);
      const shift = before.reduce((total, edit) => total + edit.text.length - (edit.end - edit.start), 0);
      const place = Math.max(at, before.at(-1)?.end ?? 0) + shift;
      return { start: place, end: place, text: OBJECT.repeat(end - start) };
    });
    return applyEdits(rewrite, insertions);
  }
  return { bare, restore };
}
