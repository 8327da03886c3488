import { type Image, loadImage } from "@napi-rs/canvas";
import { imageSize } from "image-size";
import type { Contents } from "../../../core/document/contents.ts";
import { checkSize } from "../../../core/document/limits.ts";
import { Problem } from "../../../core/problem.ts";
import { layOut } from "../pdf/layout/document.ts";
import { DAMAGED } from "../zip.ts";
import { NO_WORDS, PHOTO_NOTICE } from "./notice.ts";
import { withOcr } from "./ocr.ts";

export const MOST_MEGAPIXELS = 120;

/** The picture as it is meant to be seen: turned as its EXIF data says. */
async function decode(bytes: Uint8Array): Promise<Image> {
  try {
    const { type = "", width, height } = imageSize(bytes);
    if (!["png", "jpg", "webp", "bmp"].includes(type))
      throw new Problem(`Rungs cannot read ${type.toUpperCase()} pictures. Save this one as JPEG or PNG.`);
    if (width * height > MOST_MEGAPIXELS * 1e6)
      throw new Problem(`This picture has more than ${MOST_MEGAPIXELS} megapixels. Save a smaller copy.`);
    return await loadImage(Buffer.from(bytes));
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(DAMAGED, { cause: error });
  }
}

/** The printed English in a PNG, JPEG, WebP or BMP picture. */
export async function readPhoto(bytes: Uint8Array): Promise<Contents> {
  checkSize(bytes.length);
  const image = await decode(bytes);
  const page = await withOcr((recognise) => recognise(image, 1));
  if (!page.words.length) throw new Problem(NO_WORDS.photo);
  const { doc, notices } = await layOut([page]);
  return { doc, pictures: new Map(), notices: [PHOTO_NOTICE, ...notices] };
}
