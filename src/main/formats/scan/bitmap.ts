import { type Canvas, createCanvas, type Image } from "@napi-rs/canvas";
import { best } from "../../../core/numbers.ts";

export interface Bitmap {
  /** Row by row, from 0 for black to 255. */
  grey: Uint8Array;
  width: number;
  height: number;
}

export const isInk = (grey: number): boolean => grey < 170;

/** The side of the squares in which the paper's brightness is measured, in pixels. Wider than any stroke of a letter. */
const TILE = 48;
/** From -10 to 10 degrees, in radians, the smallest first. */
const SLANTS = Array.from({ length: 201 }, (_, i) => ((i % 2 ? 1 : -1) * Math.ceil(i / 2) * Math.PI) / 1800);

/** Divides out shadows and tinted paper, which a single threshold would turn black. */
function evenOut({ grey, width, height }: Bitmap): void {
  const columns = Math.ceil(width / TILE);
  const tileAt = (x: number, y: number): number => Math.floor(y / TILE) * columns + Math.floor(x / TILE);
  // The floor keeps a dark table top or a photograph from being raised into noise.
  const paper = new Uint8Array(columns * Math.ceil(height / TILE)).fill(64);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) paper[tileAt(x, y)] = Math.max(paper[tileAt(x, y)], grey[y * width + x]);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) grey[y * width + x] = (255 * grey[y * width + x]) / paper[tileAt(x, y)];
}

function bitmapOf(source: Canvas | Image, scale: number, quarters: number, slant: number): Bitmap {
  const sides = [source.width * scale, source.height * scale];
  const [across, down] = quarters % 2 ? sides.toReversed() : sides;
  const spare = Math.abs(Math.sin(slant));
  const [width, height] = [Math.ceil(across + down * spare), Math.ceil(down + across * spare)];
  const context = createCanvas(width, height).getContext("2d");
  context.fillStyle = "white";
  context.fillRect(0, 0, width, height);
  context.translate(width / 2, height / 2);
  context.rotate((quarters * Math.PI) / 2 - slant);
  context.imageSmoothingQuality = scale < 1 ? "medium" : "high";
  context.drawImage(source, -sides[0] / 2, -sides[1] / 2, sides[0], sides[1]);
  const { data } = context.getImageData(0, 0, width, height);
  const grey = new Uint8Array(width * height);
  for (let i = 0; i < grey.length; i++)
    grey[i] = (77 * data[4 * i] + 150 * data[4 * i + 1] + 29 * data[4 * i + 2]) >> 8;
  evenOut({ grey, width, height });
  return { grey, width, height };
}

/** The slant along which the feet of the letters gather into the sharpest lines. */
function slantOf({ grey, width, height }: Bitmap): number {
  const feet: number[] = [];
  for (let i = 0; i < grey.length - width; i += 3) if (isInk(grey[i]) && !isInk(grey[i + width])) feet.push(i);
  return best(SLANTS, (slant) => {
    const counts = new Uint32Array(height + 2 * width);
    for (const i of feet) counts[Math.round(Math.floor(i / width) - (i % width) * slant) + width]++;
    return counts.reduce((total, count) => total + count * count, 0);
  });
}

/** An evenly lit grey copy: scaled, turned clockwise by `quarters`, and then straightened. */
export const uprightOf = (source: Canvas | Image, scale: number, quarters: number): Bitmap =>
  bitmapOf(source, scale, quarters, slantOf(bitmapOf(source, scale / 2, quarters, 0)));

/** As a PGM file, which takes no time to write. */
export const pgmOf = ({ grey, width, height }: Bitmap): Buffer =>
  Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), grey]);
