import { type Element, xmlOf } from "../xml.ts";

/** Outside an element's tags, or just inside them. */
type Place = "before" | "first" | "last" | "after";

type Change = Record<Place, string> & { write?: () => string };

export const tagOf = ({ source, start, opened }: Element): { open: string; close: string } => {
  const open = source.slice(start, opened).replace(/\/>$/, ">");
  return { open, close: `</${/[^\s<>]+/.exec(open)?.[0]}>` };
};

/** Changes to XML trees. What is not changed is copied from the source, character for character. */
export class Draft {
  readonly #changes = new Map<Element, Change>();

  #changeOf(element: Element): Change {
    let change = this.#changes.get(element);
    if (!change) {
      change = { before: "", first: "", last: "", after: "" };
      this.#changes.set(element, change);
      if (element.parent) this.#changeOf(element.parent);
    }
    return change;
  }

  /** Whether the element or anything in it has changed. */
  touches = (element: Element): boolean => this.#changes.has(element);

  /** What is added at the same place comes in the order of the calls. */
  add(place: Place, element: Element, xml: string): void {
    this.#changeOf(element)[place] += xml;
  }

  /** `write` is called at printing, so it sees all the changes inside the element. */
  replace(element: Element, write: () => string): void {
    this.#changeOf(element).write = write;
  }

  print(element: Element): string {
    const change = this.#changes.get(element);
    return change ? change.before + (change.write?.() ?? this.whole(element)) + change.after : xmlOf(element);
  }

  /** The element with the changes inside it. */
  whole(element: Element): string {
    const { open, close } = tagOf(element);
    const inside = this.inside(element);
    return inside ? open + inside + close : element.children.length ? open + close : xmlOf(element);
  }

  inside(element: Element): string {
    const { source, opened, end } = element;
    const change = this.#changes.get(element);
    let [xml, at] = [change?.first ?? "", opened];
    for (const inner of element.children) {
      if (!this.touches(inner)) continue;
      xml += source.slice(at, inner.start) + this.print(inner);
      at = inner.end;
    }
    return xml + source.slice(at, source.lastIndexOf("<", end - 1)) + (change?.last ?? "");
  }
}
