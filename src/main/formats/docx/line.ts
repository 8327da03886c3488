import { OBJECT } from "../../../core/document/node.ts";
import { contains, type Span, spansOf } from "../../../core/text/span.ts";
import type { Atom, Group } from "./atom.ts";
import { masked, UNSEEN } from "./inline.ts";
import type { Source } from "./read.ts";

/** The part of an atom's text from `from` to `to`. */
export interface Slice {
  atom: Atom;
  from: number;
  to: number;
}

/** A link or field, and the span of the text that it shows, less spaces at the ends. */
export interface Extent extends Span {
  group: Group;
  atoms: Atom[];
}

/** A block's text, less its automatic number, with the way from each offset back to the atoms. */
export class Line {
  readonly text: string;
  readonly atoms: Atom[];
  readonly objects: Span[];
  /** In order, the outer before the inner. */
  readonly extents: Extent[];
  /** For each character in the file, its atom and offset there. */
  readonly #characters: { atom: Atom; offset: number }[] = [];
  /** For each offset of the text, the offset among the file's characters. */
  readonly #offsets: number[] = [];
  readonly #span: Span;

  constructor({ atoms, paragraph }: Source) {
    const mask = masked(atoms);
    const extents = new Map<Group, Extent>();
    const shown: number[] = [];
    for (const atom of atoms) {
      const own = atom.groups.map((group) => extents.get(group) ?? { group, atoms: [], start: Infinity, end: 0 });
      for (const extent of own) extents.set(extent.group, extent).get(extent.group)?.atoms.push(atom);
      for (let offset = 0; offset < atom.text.length; offset++) {
        const at = this.#characters.push({ atom, offset }) - 1;
        if (mask[at] === UNSEEN) continue;
        // Unseen characters go with the one before them, but spaces before a break go with the break.
        this.#offsets.push(mask[at] === "\n" ? shown[shown.length - 1] + 1 : at);
        shown.push(at);
        if (mask[at] === " ") continue;
        for (const extent of own) [extent.start, extent.end] = [Math.min(extent.start, shown.length - 1), shown.length];
      }
    }
    this.#offsets.push((shown.at(-1) ?? -1) + 1);
    this.text = mask.replaceAll(UNSEEN, "");
    this.atoms = atoms;
    this.objects = spansOf(this.text, new RegExp(OBJECT, "g"));
    this.extents = [...extents.values()]
      .filter(({ end }) => end)
      .sort((a, b) => a.start - b.start || a.group.first.start - b.group.first.start);
    let first = atoms[0]?.element ?? paragraph;
    while (first.parent && first.name !== "w:p") first = first.parent;
    this.#span = { start: first.start, end: paragraph.end };
  }

  /** False for the far end of a field that runs through several paragraphs. */
  holds = (element: Span | undefined): boolean => !!element && contains(this.#span, element);

  slices({ start, end }: Span): Slice[] {
    const slices: Slice[] = [];
    for (let at = this.#offsets[start]; at < this.#offsets[end]; ) {
      const { atom, offset } = this.#characters[at];
      const to = Math.min(atom.text.length, offset + this.#offsets[end] - at);
      slices.push({ atom, from: offset, to });
      at += to - offset;
    }
    return slices;
  }

  /** What is to the left and the right of an offset, each with the offset in its own text. */
  neighbours(offset: number): { atom: Atom; offset: number }[] {
    const at = this.#offsets[offset];
    const [left, right] = [this.#characters[at - 1], this.#characters[at]];
    return [...(left ? [{ atom: left.atom, offset: left.offset + 1 }] : []), ...(right ? [right] : [])];
  }
}
