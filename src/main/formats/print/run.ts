import { type DocNode, inlineText } from "../../../core/document/node.ts";
import { clamp } from "../../../core/numbers.ts";
import type { Page } from "../../../core/print/paper.ts";
import type { Image, Images } from "./image.ts";

export interface TextRun {
  /** A line feed is a line break. */
  text: string;
  marks: ReadonlySet<string>;
  href?: string;
  /** The text is the label of a note. */
  note?: boolean;
}

/** Its size is in points. */
export interface PictureRun {
  image: Image;
  alt: string;
  width: number;
  height: number;
}

export type Run = TextRun | PictureRun;

export const POINTS_PER_PIXEL = 0.75;

/** Without the codes that stand for no character and that XML forbids. */
export const printable = (text: unknown): string =>
  String(text ?? "")
    .toWellFormed()
    .replace(/\r\n?|[\v\f\u0085\u2028\u2029]/g, "\n")
    .replace(/[^\P{Cc}\t\n]|[\uFFFC\uFFFE\uFFFF]/gu, "");

function hrefOf(node: DocNode): string | undefined {
  const url = URL.parse(String(node.marks?.find((mark) => mark.type === "link")?.attrs?.href));
  return url && /^(?:https?|mailto):$/.test(url.protocol) ? url.href : undefined;
}

function pictureRun({ attrs = {} }: DocNode, image: Image, room: number, page: Page): PictureRun {
  const [wide, high] = [attrs.width, attrs.height].map((side) => Math.max(Number(side) || 0, 0));
  // A cropped picture's frame has another shape than the picture, which must not be stretched to it.
  const asked = wide || high ? Math.min(wide / image.width || Infinity, high / image.height || Infinity) : 1;
  const scale = Math.min(asked * POINTS_PER_PIXEL, Math.max(room, 1) / image.width, page.tallestPicture / image.height);
  return { image, alt: printable(attrs.alt), width: image.width * scale, height: image.height * scale };
}

/** A block's inline content, safe to write. Pictures fit `room`; one that is not among `images` becomes its description. */
export function runsOf(block: DocNode, images: Images, room: number, page: Page): Run[] {
  return (block.content ?? []).map((node): Run => {
    const { type, attrs } = node;
    const image = type === "image" && images.get(String(attrs?.picture));
    if (image) return pictureRun(node, image, room, page);
    if (type === "noteMark") return { text: printable(attrs?.label), marks: new Set(["superscript"]), note: true };
    if (type === "image" || type === "object") {
      const label = printable(type === "image" ? `Picture: ${attrs?.alt || "no description"}` : attrs?.label);
      return { text: label.startsWith("[") ? label : `[${label}]`, marks: new Set(["italic"]) };
    }
    return {
      text: printable(inlineText(node)),
      marks: new Set(node.marks?.map((mark) => mark.type)),
      href: hrefOf(node),
    };
  });
}

export function alignmentOf({ attrs }: DocNode, page: Page): "center" | "right" | "justify" | undefined {
  const align = attrs?.textAlign;
  return align === "center" || align === "right" || (align === "justify" && page.justifies) ? align : undefined;
}

/** From 1 to 6. */
export const levelOf = ({ attrs }: DocNode): number => clamp(Math.trunc(Number(attrs?.level)) || 1, 1, 6);

/** The number of an ordered list's first item. */
export const startOf = ({ attrs }: DocNode): number => Math.max(Math.trunc(Number(attrs?.start ?? 1)) || 0, 0);
