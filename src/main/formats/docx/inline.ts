/** The inside of a paragraph, as Word and OpenDocument files both hold it. */
import type { Contents } from "../../../core/document/contents.ts";
import { type DocNode, inlineNodes, type Mark, OBJECT } from "../../../core/document/node.ts";
import { addPicture } from "../picture.ts";

/** Characters as the file has them, or objects with one `OBJECT` for each. */
export interface Inline {
  text: string;
  marks: Mark[];
  objects?: DocNode[];
}

/** Stands for a character that is in the file but not in the text. */
export const UNSEEN = "\0";

/** Only a break in the file's markup is a line feed, and only an object is an `OBJECT`. */
export const literal = (text: string): string => text.replace(/[\n\uFFFC]/g, " ");

export const asObjects = (objects: DocNode[]): Inline => ({ text: OBJECT.repeat(objects.length), marks: [], objects });

export const objectNode = (kind: string, description?: string): DocNode => ({
  type: "object",
  attrs: { label: description ? `${kind}: ${description}` : kind },
});

/** No mark for an address that is not a web page or an e-mail address. */
export const linkMarks = (href = ""): Mark[] =>
  /^(?:https?:\/\/|mailto:)/i.test(href) ? [{ type: "link", attrs: { href } }] : [];

/** Code takes no other mark, and a link's underline is not emphasis. */
export function marksOf(emphasis: string[], others: Mark[]): Mark[] {
  if (emphasis.includes("code")) return [{ type: "code" }];
  const linked = others.some(({ type }) => type === "link");
  return [...emphasis.filter((type) => !linked || type !== "underline").map((type) => ({ type })), ...others];
}

/**
 * The paragraph's text with `UNSEEN` for each character that does not show, so that offsets hold: soft hyphens, white space
 * at either end or beside a break, and all but the first of a run of white space.
 */
export function masked(inlines: Inline[]): string {
  const raw = inlines.map(({ text }) => text).join("");
  return raw.replaceAll("\u00AD", UNSEEN).replace(/[\s\0]{2,}|[^\S ]|^ | $/g, (gap, at: number) => {
    if (at === 0 || at + gap.length === raw.length) return UNSEEN.repeat(gap.length);
    if (gap.includes("\n")) return gap.replace(/[^\n]/g, UNSEEN);
    const first = gap.search(/\s/);
    return gap.replace(/\s/g, (_, i: number) => (i === first ? " " : UNSEEN));
  });
}

export function nodesOf(inlines: Inline[]): DocNode[] {
  const mask = masked(inlines);
  const nodes: DocNode[] = [];
  let [at, lastMarks] = [0, ""];
  for (const { text, marks, objects } of inlines) {
    const shown = mask.slice(at, at + text.length).replaceAll(UNSEEN, "");
    at += text.length;
    const key = marks.length ? JSON.stringify(marks) : "";
    for (const node of objects ?? inlineNodes(shown, marks)) {
      const last = nodes.at(-1);
      if (node.text && last?.text && key === lastMarks) last.text += node.text;
      else nodes.push(node);
      lastMarks = key;
    }
  }
  return nodes;
}

const PICTURE_TYPES = Object.entries({
  "image/png": /^\x89PNG/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "image/bmp": /^BM/,
  "image/svg+xml": /<svg[\s>]/,
});

/** The pictures of one file. */
export class Album {
  readonly pictures: Contents["pictures"] = new Map();
  readonly #names = new Map<Uint8Array, string>();

  /** Nothing for a picture that is not in the file, or of a kind that cannot be shown. Sizes are in CSS pixels. */
  image(bytes: Uint8Array | undefined, alt: string, width = 0, height = 0): DocNode | undefined {
    const head = String.fromCharCode(...(bytes?.subarray(0, 500) ?? []));
    const type = PICTURE_TYPES.find(([, pattern]) => pattern.test(head))?.[0];
    if (!bytes || !type) return undefined;
    const picture = this.#names.get(bytes) ?? addPicture(this.pictures, { type, bytes });
    this.#names.set(bytes, picture);
    const size = width >= 1 && height >= 1 && { width: Math.round(width), height: Math.round(height) };
    return { type: "image", attrs: { picture, alt, ...size } };
  }
}

const PIXELS: Record<string, number> = { px: 1, pt: 96 / 72, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 };

/** A length such as "2.5cm" in CSS pixels, or NaN. */
export const pixels = (length = ""): number => Number.parseFloat(length) * PIXELS[length.trim().slice(-2)];
