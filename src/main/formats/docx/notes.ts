import type { DocNode } from "../../../core/document/node.ts";
import { child, children, type Element } from "../xml.ts";
import { type Numeral, spell } from "./flow.ts";
import { numeralOf } from "./numbering.ts";
import type { Package, Part } from "./package.ts";
import { setting } from "./styles.ts";

interface Kind {
  part?: Part;
  byId: Map<string | undefined, Element>;
  numeral: Numeral;
  /** Of the notes that the text points to, in order. */
  labels: Map<Element, string>;
}

/** Footnotes and endnotes. They are numbered straight through, and together if their numerals are alike, so that labels differ. */
export class Notes {
  readonly #kinds: Record<string, Kind> = {};
  readonly #counts = new Map<Numeral, number>();

  constructor(file: Package) {
    const section = child(child(file.main.root, "w:body"), "w:sectPr");
    for (const [name, usual] of Object.entries({ footnote: "decimal", endnote: "lowerRoman" })) {
      const part = file.related(`${name}s`);
      this.#kinds[`w:${name}Reference`] = {
        part,
        byId: new Map(children(part?.root, `w:${name}`).map((note) => [note.attrs["w:id"], note])),
        numeral: numeralOf(setting(child(section, `w:${name}Pr`), "w:numFmt") ?? usual),
        labels: new Map(),
      };
    }
  }

  /** The mark for a reference, or none if its note is missing. `own` is a label that the writer typed, such as "*". */
  mark(reference: Element, own: string): DocNode[] {
    const { byId, numeral, labels } = this.#kinds[reference.name];
    const note = byId.get(reference.attrs["w:id"]);
    if (!note) return [];
    if (!labels.has(note)) {
      const count = (this.#counts.get(numeral) ?? 0) + (own ? 0 : 1);
      this.#counts.set(numeral, count);
      labels.set(note, own || spell(count, numeral));
    }
    return [{ type: "noteMark", attrs: { label: labels.get(note) } }];
  }

  /** The notes that have been marked, footnotes first. */
  marked(): { note: Element; label: string; part: Part }[] {
    return Object.values(this.#kinds).flatMap(({ part, labels }) =>
      part ? Array.from(labels, ([note, label]) => ({ note, label, part })) : [],
    );
  }
}
