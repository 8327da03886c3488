import { OBJECT } from "../../../core/document/node.ts";
import { child, decodeXml, type Element, escapeXml, xmlOf } from "../xml.ts";
import { Draft, tagOf } from "./draft.ts";
import type { Package } from "./package.ts";

/** Text or XML for a run with these `properties`. What is `bare` stands between runs. */
export interface Piece {
  fate: "kept" | "deleted" | "inserted" | "bare";
  properties: string;
  text?: string;
  xml?: string;
}

export interface Signature {
  tracked: boolean;
  author: string;
  /** Now, by default. */
  date?: Date;
}

export const isInsertion = (element?: Element): boolean => element?.name === "w:ins" || element?.name === "w:moveTo";

/** Properties for new words or a new paragraph: those of `properties`, less its revisions and section break. */
export function copied(properties: Element | undefined): string {
  if (!properties) return "";
  const kept = properties.children.filter(({ name }) => !/^w:(?:\w+Change|ins|del|move\w+|sectPr|rPr)$/.test(name));
  return kept.map(xmlOf).join("");
}

export function runProperties(run: Element | undefined): string {
  const inner = copied(child(run, "w:rPr"));
  return inner && `<w:rPr>${inner}</w:rPr>`;
}

/** A new object cannot be written, so its `OBJECT` is left out. */
export const typed = (text: string, properties: string): Piece[] =>
  text
    .replaceAll(OBJECT, "")
    .split(/([\n\t])/)
    .filter(Boolean)
    .map((part) => ({
      fate: "inserted",
      properties,
      ...(part === "\n" ? { xml: "<w:br/>" } : part === "\t" ? { xml: "<w:tab/>" } : { text: part }),
    }));

export const bare = (xml: string): Piece => ({ fate: "bare", properties: "", xml });

const asDeleted = (xml: string): string =>
  xml.replace(
    /(<\/?(?:\w+:)?)(t|instrText)(?=[\s/>])/g,
    (_, open, name) => open + (name === "t" ? "delText" : "delInstrText"),
  );

/** Joins neighbours that are alike. */
function joined(pieces: Piece[], key: "text" | "xml"): Piece[] {
  const result: Piece[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (piece[key] && last?.[key] && last.fate === piece.fate && last.properties === piece.properties)
      last[key] += piece[key];
    else result.push({ ...piece });
  }
  return result;
}

/** Writes runs into a draft, as tracked changes or clean. */
export class Pen {
  readonly draft = new Draft();
  readonly tracked: boolean;
  readonly #signature: string;
  /** Revisions, comments and bookmarks share their ids. */
  readonly #taken = new Set<number>();
  #lastId = 0;

  constructor(file: Package, { tracked, author, date = new Date() }: Signature) {
    this.tracked = tracked;
    this.#signature = `w:author="${escapeXml(author.trim() || "Rungs")}" w:date="${date.toISOString().slice(0, 19)}Z"`;
    for (const [name, bytes] of Object.entries(file.files))
      if (name.endsWith(".xml"))
        for (const [, id] of decodeXml(bytes).matchAll(/:id=["'](\d+)/g)) this.#taken.add(Number(id));
  }

  nextId(): number {
    do this.#lastId++;
    while (this.#taken.has(this.#lastId));
    return this.#lastId;
  }

  /** The attributes of a revision or comment. */
  stamp = (id = this.nextId()): string => `w:id="${id}" ${this.#signature}`;

  /** For a second copy of some XML: its revisions get new ids. */
  renumbered = (xml: string): string =>
    xml.replace(
      /(<(?:\w+:)?(?:ins|del|moveFrom|moveTo|\w+PrChange)\s[^<>]*?:id=["'])\d+/g,
      (_, tag) => tag + this.nextId(),
    );

  /** The XML for pieces that go into `parent`. `open` is the opening tag for runs that are not new. */
  write(pieces: Piece[], parent?: Element, open = "<w:r>"): string {
    const wanted = this.tracked
      ? pieces
      : pieces
          .filter(({ fate }) => fate !== "deleted")
          .map((piece): Piece => (piece.fate === "inserted" ? { ...piece, fate: "kept" } : piece));
    const elements = joined(wanted, "text").map(({ text, ...piece }) =>
      text ? { ...piece, xml: `<w:t xml:space="preserve">${escapeXml(text)}</w:t>` } : piece,
    );
    const written = joined(elements, "xml").map(({ fate, properties, xml = "" }, i) => {
      const own = i ? this.renumbered(properties) : properties;
      if (fate === "kept") return `${open}${own}${xml}</w:r>`;
      if (fate === "deleted") return `<w:del ${this.stamp()}>${open}${own}${asDeleted(xml)}</w:r></w:del>`;
      const ours = fate === "bare" ? xml : `<w:ins ${this.stamp()}><w:r>${own}${xml}</w:r></w:ins>`;
      if (!parent || !isInsertion(parent)) return ours;
      // One insertion cannot hold another, so the other person's is parted round ours.
      const theirs = tagOf(parent);
      return theirs.close + ours + this.renumbered(theirs.open);
    });
    return written.join("");
  }

  /** Call for an element that `write` will write into. Parting an insertion at its very edge leaves an empty half. */
  tidy(parent: Element | undefined): void {
    if (this.tracked && parent && isInsertion(parent))
      this.draft.replace(parent, () =>
        this.draft.whole(parent).replace(/<((?:\w+:)?(?:ins|moveTo))\s[^<>]*[^/]>\s*<\/\1>/g, ""),
      );
  }

  /** If no run is left in the element, only its bookmarks and the like are kept. */
  dropIfEmpty(element: Element): void {
    this.draft.replace(element, () => {
      const xml = this.draft.whole(element);
      if (/<(?:\w+:)?r[\s>]/.test(xml)) return xml;
      return xml.match(/<(?:\w+:)?(?:bookmark|perm|\w+Range)(?:Start|End)\s[^<>]*(?:\/>|><\/[^<>]*>)/g)?.join("") ?? "";
    });
  }
}
