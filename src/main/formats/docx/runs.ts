import { child, type Element, xmlOf } from "../xml.ts";
import type { Atom } from "./atom.ts";
import { tagOf } from "./draft.ts";
import { type Pen, type Piece, runProperties } from "./pen.ts";

/** What happens to one child of a run, by offset into its text. */
interface Fate {
  text: string;
  deleted: boolean[];
  /** Infinity is after the element, whatever its length. */
  added: Map<number, Piece[]>;
}

/** Deletes and inserts inside runs, which it parts where it must. */
export class Runs {
  readonly #pen: Pen;
  readonly #fates = new Map<Element, Fate>();

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  #fateOf(element: Element, run: Element, shown: string): Fate {
    let fate = this.#fates.get(element);
    if (!fate) {
      fate = { text: element.name === "w:t" ? element.text : shown, deleted: [], added: new Map() };
      this.#fates.set(element, fate);
      this.#pen.draft.replace(run, () => this.#write(run));
      this.#pen.tidy(run.parent);
    }
    return fate;
  }

  /** Deletes some of an atom's text, or all of an atom that has none. */
  delete({ element, text }: Atom, from = 0, to = text.length || 1): void {
    const run = element.parent;
    if (!run) return;
    const { deleted } = this.#fateOf(element, run, text);
    for (let i = from; i < to; i++) deleted[i] = true;
    if (this.#pen.tracked) return;
    for (let outer = run.parent; outer && outer.name !== "w:p" && !outer.name.startsWith("mc:"); outer = outer.parent)
      if (outer.name !== "w:sdtContent") this.#pen.dropIfEmpty(outer);
  }

  /** Inserts at an offset of an atom's text. Of anything else, 0 is before it and the rest after. */
  insert(
    { element, text = "", objects }: Pick<Atom, "element"> & Partial<Atom>,
    offset: number,
    pieces: Piece[],
  ): void {
    const { parent } = element;
    if (!pieces.length) return;
    if (parent?.name === "w:r") {
      const { added } = this.#fateOf(element, parent, text);
      const at = offset && (objects || offset >= text.length) ? Infinity : offset;
      added.set(at, [...(added.get(at) ?? []), ...pieces]);
    } else {
      this.#pen.tidy(parent);
      this.#pen.draft.add(offset ? "after" : "before", element, this.#pen.write(pieces, parent));
    }
  }

  #write(run: Element): string {
    const own = child(run, "w:rPr");
    const properties = own ? xmlOf(own) : "";
    const pieces = run.children.flatMap((element) => {
      if (element === own) return [];
      const { text = "", deleted = [], added } = this.#fates.get(element) ?? {};
      const cuts = [0];
      for (let i = 1; i < text.length; i++) if (added?.has(i) || deleted[i] !== deleted[i - 1]) cuts.push(i);
      const asText = text && (element.name === "w:t" || cuts.length > 1);
      const parts = cuts.flatMap((cut, i): Piece[] => [
        ...(added?.get(cut) ?? []),
        {
          fate: deleted[cut] ? "deleted" : "kept",
          properties,
          ...(asText ? { text: text.slice(cut, cuts[i + 1]) } : { xml: this.#pen.draft.print(element) }),
        },
      ]);
      return [...parts, ...(added?.get(Infinity) ?? [])];
    });
    const { open } = tagOf(run);
    return this.#pen.write(pieces, run.parent, open.startsWith("<w:r") ? open : undefined);
  }
}

export const propertiesOf = (atom: Atom | undefined): string => runProperties(atom?.element.parent);
