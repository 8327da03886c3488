import { sliceOf } from "../../../core/text/span.ts";
import { escapeXml, xmlOf } from "../xml.ts";
import type { Extent, Line } from "./line.ts";
import { type Pen, type Piece, typed } from "./pen.ts";
import { propertiesOf, type Runs } from "./runs.ts";

/** A field that was taken out, and goes back in if its text turns up close by. */
export interface LooseField {
  text: string;
  pieces: Piece[];
}

const fieldCharacter = (type: string): string => `<w:fldChar w:fldCharType="${type}"/>`;

/** Takes out the codes of a field whose text has all gone, so that updating fields does not bring it back. */
export function removeField(extent: Extent, line: Line, pen: Pen, runs: Runs): LooseField {
  const { group, atoms } = extent;
  const code = group.first.attrs["w:instr"];
  const codes = (fate: Piece["fate"]): Piece[][] =>
    [
      `${fieldCharacter("begin")}<w:instrText xml:space="preserve">${escapeXml(code ?? "")}</w:instrText>${fieldCharacter("separate")}`,
      fieldCharacter("end"),
    ].map((xml) => (code ? [{ fate, properties: "", xml }] : []));
  for (const atom of atoms) if (!atom.text) runs.delete(atom);
  // A field in one element cannot be tracked, so it is spelled out.
  if (code) {
    const [open, close] = codes("deleted").map((pieces) => pen.write(pieces));
    pen.draft.replace(group.first, () => open + pen.draft.inside(group.first) + close);
  }
  const slices = new Map(line.slices(extent).map((slice) => [slice.atom, slice]));
  const copy = atoms.flatMap((atom): Piece[] => {
    const slice = slices.get(atom);
    if (atom.element.name === "w:t")
      return slice ? typed(atom.element.text.slice(slice.from, slice.to), propertiesOf(atom)) : [];
    return slice || !atom.text ? [{ fate: "inserted", properties: propertiesOf(atom), xml: xmlOf(atom.element) }] : [];
  });
  const [open, close] = codes("inserted");
  return { text: sliceOf(line.text, extent), pieces: [...open, ...copy, ...close] };
}
