import { child, descendants, type Element } from "../xml.ts";
import { isPageBreak } from "./atom.ts";
import { copied, type Pen, type Piece } from "./pen.ts";
import type { Source } from "./read.ts";

/** The nearest paragraph, table or the like on one side, past bookmarks and past what is `gone`. */
function beside({ parent, index }: Element, step: 1 | -1, gone?: Set<Element>): Element | undefined {
  for (let i = index + step; parent?.children[i]; i += step) {
    const other = parent.children[i];
    if (!/(?:Start|End|proofErr)$/.test(other.name) && !gone?.has(other)) return other;
  }
  return undefined;
}

/** Adds and removes whole paragraphs. */
export class Paragraphs {
  readonly #pen: Pen;
  readonly #gone = new Set<Element>();

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  /**
   * Removes a paragraph whose text has been deleted; call it in reading order. The paragraph stays if it holds an object or a
   * break of page or section, or if a cell or the like would be left without one.
   */
  remove({ paragraph, atoms }: Source): void {
    const needed =
      atoms.some(({ objects, element }) => objects || isPageBreak(element)) ||
      descendants(paragraph, "w:sectPr", "w:drawing", "w:pict").length > 0 ||
      (beside(paragraph, 1)?.name !== "w:p" && beside(paragraph, -1, this.#gone)?.name !== "w:p");
    if (needed) return;
    this.#gone.add(paragraph);
    if (this.#pen.tracked) this.#revise(paragraph, "del");
    else this.#pen.dropIfEmpty(paragraph);
  }

  /** Adds paragraphs after one, and in its style unless it is a heading. */
  addAfter({ paragraph, heading }: Source, contents: Piece[][]): void {
    const properties = child(paragraph, "w:pPr");
    // Word cannot reject the last mark of a cell or document. As when one types there, the old mark goes to the end.
    const takesMark =
      this.#pen.tracked &&
      contents.length > 0 &&
      !heading &&
      beside(paragraph, 1)?.name !== "w:p" &&
      !descendants(properties, "w:ins", "w:del", "w:moveTo", "w:moveFrom", "w:sectPr").length;
    if (takesMark) this.#revise(paragraph, "ins");
    // Where someone has deleted this paragraph's mark, it needs a new one, or it would run into the first that is added.
    const runsOn = contents.length > 0 && descendants(child(properties, "w:rPr"), "w:del", "w:moveFrom").length > 0;
    if (runsOn) this.#pen.draft.add("after", paragraph, this.#paragraph([], copied(properties), true));
    for (const [i, pieces] of contents.entries()) {
      const isNew = !takesMark || i < contents.length - 1;
      this.#pen.draft.add("after", paragraph, this.#paragraph(pieces, heading ? "" : copied(properties), isNew));
    }
  }

  addFirst(body: Element, contents: Piece[][]): void {
    for (const pieces of contents) this.#pen.draft.add("first", body, this.#paragraph(pieces, "", true));
  }

  #paragraph(pieces: Piece[], properties: string, isNew: boolean): string {
    const all = properties + (isNew && this.#pen.tracked ? `<w:rPr><w:ins ${this.#pen.stamp()}/></w:rPr>` : "");
    return `<w:p>${all && `<w:pPr>${all}</w:pPr>`}${this.#pen.write(pieces)}</w:p>`;
  }

  /** Tracks the paragraph's mark, keeping to the order of elements that Word demands. */
  #revise(paragraph: Element, kind: "ins" | "del"): void {
    const { draft } = this.#pen;
    const properties = child(paragraph, "w:pPr");
    const [mark, change] = [child(properties, "w:rPr"), child(properties, "w:pPrChange")];
    if (child(mark, `w:${kind}`)) return;
    const [inserted, xml] = [child(mark, "w:ins"), `<w:${kind} ${this.#pen.stamp()}/>`];
    if (inserted) draft.add("after", inserted, xml);
    else if (mark) draft.add("first", mark, xml);
    else if (change) draft.add("before", change, `<w:rPr>${xml}</w:rPr>`);
    else if (properties) draft.add("last", properties, `<w:rPr>${xml}</w:rPr>`);
    else draft.add("first", paragraph, `<w:pPr><w:rPr>${xml}</w:rPr></w:pPr>`);
  }
}
