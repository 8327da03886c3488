import { OBJECT } from "../document/node.ts";
import { sum } from "../numbers.ts";
import { applyEdits, editsBetween, moved } from "../text/diff.ts";
import { type Span, spansOf } from "../text/span.ts";

/** Objects that hang on a word or open the block, as note marks and floating pictures do. A formula stands between spaces. */
const HANGING = /(?<=^|[^\s\uFFFC])\uFFFC+/g;

export interface Unmarked {
  bare: string;
  /** Puts the marks into a rewrite of `bare`. */
  restore(rewrite: string): string;
  /** Where a span of `bare` lies in the text, with the marks that hang on its end. */
  place(span: Span): Span;
}

/** A block's text without its note marks, which a model would lose. */
export function withoutNoteMarks(text: string): Unmarked {
  const bare = text.replace(HANGING, "");
  let removed = 0;
  const marks = spansOf(text, HANGING).map(({ start, end }) => {
    removed += end - start;
    return { at: end - removed, length: end - start };
  });
  const placed = (offset: number): number => offset + sum(marks.map(({ at, length }) => (at <= offset ? length : 0)));
  return {
    bare,
    place: ({ start, end }) => ({ start: placed(start), end: placed(end) }),
    restore(rewrite) {
      const edits = marks.length ? editsBetween(bare, rewrite) : [];
      const insertions = marks.map(({ at, length }) => {
        const start = at === bare.length ? rewrite.length : moved(at, edits);
        return { start, end: start, text: OBJECT.repeat(length) };
      });
      return applyEdits(rewrite, insertions);
    },
  };
}
