import { diffArrays } from "diff";
import type { Span } from "./span.ts";

/** Replace this span of the old text with `text`. */
export interface Edit extends Span {
  text: string;
}

const piecesOf = (text: string): string[] =>
  text.match(/[\p{L}\p{M}\p{N}]+(?:['’.,]?[\p{L}\p{M}\p{N}])*|\s+|./gsu) ?? [];

/** Whole-word edits that turn `before` into `after`, in order. Two that only a space would part are one. */
export function editsBetween(before: string, after: string): Edit[] {
  const edits: Edit[] = [];
  let at = 0;
  for (const change of diffArrays(piecesOf(before), piecesOf(after))) {
    const text = change.value.join("");
    if (change.added || change.removed) {
      const last = edits.at(-1);
      const gap = last && before.slice(last.end, at);
      const edit = last && !gap?.trim() ? last : { start: at, end: at, text: "" };
      if (edit === last) edit.text += gap;
      else edits.push(edit);
      edit.end = change.removed ? at + text.length : at;
      if (change.added) edit.text += text;
    }
    if (!change.added) at += text.length;
  }
  return edits.map((edit) => {
    // A space that both sides end in has not changed.
    const space = edit.end > edit.start && before[edit.end - 1] === " " && edit.text.endsWith(" ");
    return space ? { ...edit, end: edit.end - 1, text: edit.text.slice(0, -1) } : edit;
  });
}

/** Where an offset lies once the edits are made. One inside an edit goes to that edit's end. */
export function moved(at: number, edits: Edit[]): number {
  const before = edits.filter((edit) => edit.start < at);
  const shift = before.reduce((total, edit) => total + edit.text.length - (edit.end - edit.start), 0);
  return Math.max(at, before.at(-1)?.end ?? 0) + shift;
}

export const movedSpan = ({ start, end }: Span, edits: Edit[]): Span => ({
  start: moved(start, edits),
  end: moved(end, edits),
});

/** `edits` must be in order and must not overlap. */
export function applyEdits(text: string, edits: Edit[]): string {
  const parts = edits.map((edit, i) => text.slice(edits[i - 1]?.end ?? 0, edit.start) + edit.text);
  return parts.join("") + text.slice(edits.at(-1)?.end ?? 0);
}
