import { best } from "../../../core/numbers.ts";
import type { Edit } from "../../../core/text/diff.ts";
import { contains } from "../../../core/text/span.ts";
import { type Atom, type Group, isPageBreak, isTyped } from "./atom.ts";
import { editsAround } from "./edits.ts";
import { type LooseField, removeField } from "./field.ts";
import { type Anchor, piecesOf } from "./insertion.ts";
import { Line, type Slice } from "./line.ts";
import { isInsertion, type Pen, type Piece } from "./pen.ts";
import type { Source } from "./read.ts";
import { propertiesOf, type Runs } from "./runs.ts";

const isWords = (atom: Atom): boolean => isTyped(atom) && /\S/.test(atom.text);
const isDeletable = ({ objects, element }: Atom): boolean => !objects && !isPageBreak(element);
const isLink = ({ computed }: Group): boolean => !computed;

/** Changes the words of one paragraph. */
export class Wording {
  readonly #line: Line;
  readonly #pen: Pen;
  readonly #runs: Runs;

  constructor(source: Source, pen: Pen, runs: Runs) {
    [this.#line, this.#pen, this.#runs] = [new Line(source), pen, runs];
  }

  /** Objects and page breaks stay, whatever `text` says. Anchors are in order. Adds the fields that it takes out to `loose`. */
  change(text: string, anchors: Anchor[], loose: LooseField[]): void {
    const line = this.#line;
    const edits = editsAround(line.text, text, [line.objects, line.extents]).map((edit) => this.#clearOfField(edit));
    const hosts = edits.map((edit) => this.#delete(edit, loose));
    const waiting = [...anchors];
    let shift = 0;
    const takeUpTo = (end: number): Anchor[] => waiting.splice(0, waiting.findLastIndex(({ at }) => at <= end) + 1);
    const placeUpTo = (end: number): void => {
      for (const { at, pieces } of takeUpTo(end)) this.#insertAt(at - shift, () => pieces);
    };
    for (const [i, edit] of edits.entries()) {
      const start = edit.start + shift;
      placeUpTo(start - 1);
      const inside = takeUpTo(start + edit.text.length).map((anchor) => ({ ...anchor, at: anchor.at - start }));
      const write = (model?: Atom): Piece[] => piecesOf(edit.text, propertiesOf(model), inside, loose);
      const host = hosts[i];
      if (host) this.#runs.insert(host.place, host.offset, write(host.model));
      else this.#insertAt(edit.start, write);
      shift += edit.text.length - (edit.end - edit.start);
    }
    placeUpTo(Infinity);
  }

  /** Deletes the text and the white space round it. */
  clear(loose: LooseField[]): void {
    for (const atom of this.#line.atoms) if (atom.text && isDeletable(atom)) this.#runs.delete(atom);
    this.#delete({ start: 0, end: this.#line.text.length, text: "" }, loose);
  }

  #plain = (): Atom | undefined => plainWords(this.#line.atoms);

  /** Word keeps the space before a citation inside the field, so new words go before that space. */
  #clearOfField(edit: Edit): Edit {
    const { start, end, text } = edit;
    const opensField =
      start === end && this.#line.extents.some((extent) => extent.start === start && extent.group.computed);
    if (!opensField || this.#line.text[start - 1] !== " " || !text.endsWith(" ")) return edit;
    return { start: start - 1, end: start - 1, text: ` ${text.slice(0, -1)}` };
  }

  /** Deletes an edit's old text. Returns where its new text goes, and whose formatting it takes. */
  #delete(edit: Edit, loose: LooseField[]) {
    const all = this.#line.slices(edit);
    const slices = all.filter(({ atom }) => isDeletable(atom));
    if (!slices.length) return undefined;
    for (const { atom, from, to } of slices) this.#runs.delete(atom, from, to);
    // A link stays even if it covered only part. Otherwise new words keep out of fields, and come before a note mark.
    const object = all.find(({ atom }) => atom.objects)?.atom.element.start ?? Infinity;
    const prefer = (some: Slice[], test: (atom: Atom) => boolean): Slice[] => {
      const passed = some.filter(({ atom }) => test(atom));
      return passed.length ? passed : some;
    };
    const outsideFields = prefer(slices, ({ groups }) => groups.every(isLink));
    const candidates = prefer(outsideFields, (atom) => isWords(atom) && atom.groups.some(isLink));
    const { atom, to } = prefer(candidates, ({ element }) => element.start < object).at(-1) ?? slices[0];
    const emptied = this.#line.extents.filter(
      (extent) =>
        contains(edit, extent) &&
        [extent.group.first, extent.group.last].every(this.#line.holds) &&
        !extent.atoms.some(({ objects }) => objects) &&
        !(edit.text.trim() && isLink(extent.group) && atom.groups.includes(extent.group)),
    );
    for (const extent of emptied) {
      const field = removeField(extent, this.#line, this.#pen, this.#runs);
      if (extent.group.computed) loose.push(field);
    }
    const field = emptied.find(({ group }) => atom.groups.includes(group))?.group.last;
    const longestFirst = prefer(candidates, isWords).toSorted((a, b) => b.to - b.from - (a.to - a.from));
    const model = plainest(longestFirst.map((slice) => slice.atom).filter(isTyped)) ?? this.#plain();
    const exact =
      !field ||
      this.#line
        .slices({ start: edit.end, end: edit.end + 1 })
        .every((next) => !next.atom.groups.some(({ last }) => last === field));
    return field && exact ? { place: { element: field }, offset: Infinity, model } : { place: atom, offset: to, model };
  }

  /** Inserts between two characters: outside a link or field that ends or begins there, and as plain as the plainer side. */
  #insertAt(offset: number, write: (model?: Atom) => Piece[]): void {
    const neighbours = this.#line.neighbours(offset);
    const sides = neighbours.map(({ atom, offset }) => {
      const ending = atom.groups.filter(
        (group) => neighbours.length < 2 || neighbours.some((other) => !other.atom.groups.includes(group)),
      );
      const edges = ending.flatMap((group) => (offset ? group.last : group.first) ?? []).filter(this.#line.holds);
      return {
        atom,
        offset,
        edge: edges.length ? best(edges, ({ start, end }) => (offset ? end : -start)) : undefined,
      };
    });
    const side = best(sides, ({ atom, edge }) => (edge ? -2 : -Number(isInsertion(atom.element.parent?.parent))));
    const models = sides.filter(({ atom, edge }) => !edge && isTyped(atom)).map(({ atom }) => atom);
    const model = plainest(models) ?? this.#plain();
    this.#runs.insert(side.edge ? { element: side.edge } : side.atom, side.offset, write(model));
  }
}

export const plainWords = (atoms: Atom[]): Atom | undefined =>
  plainest(atoms.filter((atom) => !atom.groups.length && isWords(atom)));

const plainest = (atoms: Atom[]): Atom | undefined =>
  atoms.length ? best(atoms, ({ marks }) => -marks.length) : undefined;
