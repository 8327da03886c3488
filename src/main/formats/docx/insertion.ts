import type { Span } from "../../../core/text/span.ts";
import { placesOf } from "./edits.ts";
import type { LooseField } from "./field.ts";
import { type Piece, typed } from "./pen.ts";

/** Pieces that go at an offset of some new text, such as the ends of a comment. */
export interface Anchor {
  at: number;
  pieces: Piece[];
}

/** New text as pieces, with the anchors in place. Takes the fields that it uses out of `loose`. */
export function piecesOf(text: string, properties: string, anchors: Anchor[], loose: LooseField[]): Piece[] {
  const fields: (Span & { pieces: Piece[] })[] = [];
  for (const field of text ? [...loose] : []) {
    const start = placesOf(field.text, text).find((at) =>
      fields.every((other) => at >= other.end || at + field.text.length <= other.start),
    );
    if (start === undefined) continue;
    fields.push({ start, end: start + field.text.length, pieces: field.pieces });
    loose.splice(loose.indexOf(field), 1);
  }
  const stops = [...anchors.map(({ at, pieces }) => ({ start: at, end: at, pieces })), ...fields].sort(
    (a, b) => a.start - b.start,
  );
  let done = 0;
  const pieces = stops.flatMap((stop) => {
    const before = text.slice(done, stop.start);
    done = Math.max(done, stop.end);
    return [...typed(before, properties), ...stop.pieces];
  });
  return [...pieces, ...typed(text.slice(done), properties)];
}
