import { unescape as unescapeAddress } from "node:querystring";
import { imageSize } from "image-size";
import type { Contents } from "../../../core/document/contents.ts";
import type { DocNode } from "../../../core/document/node.ts";
import { addPicture } from "../picture.ts";
import { type Element, findAll, plainText } from "./element.ts";
import { pixelsIn } from "./style.ts";

/** The bytes of a picture that the caller holds, by its address. */
export type Lookup = (address: string) => Uint8Array | undefined;

const MEDIA_TYPES: Record<string, string> = {
  png: "image/png",
  jpg: "image/jpeg",
  gif: "image/gif",
  webp: "image/webp",
  bmp: "image/bmp",
  svg: "image/svg+xml",
};

function bytesIn(address: string): Uint8Array {
  const comma = address.indexOf(",");
  const data = unescapeAddress(address.slice(comma + 1));
  return Buffer.from(data, /;\s*base64$/i.test(address.slice(0, comma)) ? "base64" : "utf8");
}

/** The pictures of one document. They come from data: addresses and from `lookup`; nothing is ever fetched. */
export class Album {
  readonly pictures: Contents["pictures"] = new Map();
  /** How many were not to be had, and became labels. */
  missing = 0;
  readonly #lookup?: Lookup;
  readonly #known = new Map<string, { picture: string; width: number; height: number } | undefined>();

  constructor(lookup?: Lookup) {
    this.#lookup = lookup;
  }

  /** For an `img` or an `svg`. Icons, spacers and tracking pixels give nothing. */
  nodeOf(element: Element): DocNode | undefined {
    const drawn = element.name === "svg";
    const { attrs, style } = (drawn && findAll(element, "image")[0]) || element;
    const address = (attrs.src ?? attrs["xlink:href"] ?? attrs.href ?? "").trim();
    const alt = plainText(attrs.alt ?? attrs["aria-label"] ?? findAll(element, "title")[0] ?? attrs.title ?? "");
    const [width, height] = ["width", "height"].map((side) => pixelsIn(style[side]) ?? pixelsIn(attrs[side]));
    // Until a page's script loads the real picture, a blank stands in for it.
    const standIn = (attrs["data-src"] ?? attrs["data-lazy-src"]) && address.length < 400;
    if (!standIn && !this.#known.has(address)) this.#known.set(address, this.#load(address));
    const own = standIn ? undefined : this.#known.get(address);
    if (own) {
      const scale = width ? width / own.width : height ? height / own.height : 1;
      const size = { width: Math.ceil(width ?? own.width * scale), height: Math.ceil(height ?? own.height * scale) };
      return { type: "image", attrs: { picture: own.picture, alt, ...size } };
    }
    const smallest = Math.min(width ?? Infinity, height ?? Infinity);
    if (drawn ? smallest < 48 || (smallest === Infinity && !alt && !plainText(element)) : smallest < 3) return;
    this.missing++;
    return { type: "object", attrs: { label: `Picture: ${alt || "no description"}` } };
  }

  #load(address: string) {
    const bytes = /^data:/i.test(address) ? bytesIn(address) : this.#lookup?.(address);
    try {
      const { type = "", width, height, orientation = 1 } = imageSize(bytes ?? new Uint8Array());
      if (!bytes || !MEDIA_TYPES[type] || !width || !height) return;
      const picture = addPicture(this.pictures, { type: MEDIA_TYPES[type], bytes });
      return orientation > 4 ? { picture, width: height, height: width } : { picture, width, height };
    } catch {
      // Bytes that are no picture are as good as missing.
      return;
    }
  }
}
