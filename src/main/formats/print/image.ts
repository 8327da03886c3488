import { imageSize } from "image-size";
import type { Contents } from "../../../core/document/contents.ts";

/** A picture that a writer can take. Its size is in pixels. */
export interface Image {
  /** A file extension, such as "png" or "jpg". */
  type: string;
  bytes: Buffer;
  width: number;
  height: number;
}

export type Images = ReadonlyMap<string, Image>;

const MOST_PIXELS = 100e6;
/** About 300 dots an inch across a page. */
const LONGEST_SIDE = 2400;

async function imageOf(bytes: Buffer, taken: string[]): Promise<Image | undefined> {
  const { type = "", width, height, orientation = 1 } = imageSize(bytes);
  if (!(width * height > 0 && width * height <= MOST_PIXELS)) return undefined;
  // Programs disagree about a photo that is stored on its side, so it is redrawn upright.
  if (taken.includes(type) && orientation === 1) return { type, bytes, width, height };
  const { createCanvas, loadImage } = await import("@napi-rs/canvas");
  const source = await loadImage(bytes);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(source.width, source.height));
  const canvas = createCanvas(Math.ceil(source.width * scale), Math.ceil(source.height * scale));
  canvas.getContext("2d").drawImage(source, 0, 0, canvas.width, canvas.height);
  const size = { width: source.width, height: source.height };
  if (type === "jpg") return { type, bytes: await canvas.encode("jpeg", 90), ...size };
  return { type: "png", bytes: await canvas.encode("png"), ...size };
}

/** Redraws those pictures whose type is not `taken`, as PNG. Leaves out any that are damaged or of an unknown kind. */
export async function imagesOf(pictures: Contents["pictures"], taken: string[]): Promise<Images> {
  const images = new Map<string, Image>();
  for (const [name, { bytes }] of pictures) {
    const image = await imageOf(Buffer.from(bytes), taken).catch(() => undefined);
    if (image) images.set(name, image);
  }
  return images;
}
