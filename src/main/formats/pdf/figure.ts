import { createCanvas } from "@napi-rs/canvas";
import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import type { Picture } from "../../../core/document/contents.ts";
import { render } from "./file.ts";
import { areaOf, around, type Box, clustersOf, heightOf, holds, widthOf } from "./layout/box.ts";
import type { Figure, Page } from "./layout/page.ts";
import { isFinished, partsOf, rowsOf, sizeOf } from "./layout/row.ts";
import type { Path } from "./path.ts";

/** In points. Anything smaller is an ornament. */
const SMALLEST = { bitmap: 24, drawing: 40 };
const MOST_LABEL_WORDS = 40;
/** About 200 to the inch. */
const PAGE_PIXELS = 2300;

const isLarge = (box: Box, kind: Figure["kind"]): boolean => Math.min(widthOf(box), heightOf(box)) >= SMALLEST[kind];

/** The page with its pictures. The labels of a drawing leave the text, for they show in the picture and describe it. */
export function withFigures(page: Page, bitmaps: Box[], paths: Path[]): Page {
  const size = sizeOf(page.words);
  const wordsOn = (box: Box) => page.words.filter((word) => holds(box, word));
  const fillsPage = (box: Box): boolean => page.words.length > 0 && areaOf(box) > 0.8 * page.width * page.height;
  const isBackground = (box: Box): boolean => fillsPage(box) || (isLarge(box, "bitmap") && wordsOn(box).length > 15);
  const figure = (box: Box, kind: Figure["kind"], alt = ""): Figure => ({
    ...around([box]),
    kind,
    page: page.number,
    alt,
  });
  // Some printer drivers cut a picture into strips.
  const photos = clustersOf(
    bitmaps.filter((box) => areaOf(box) && !isBackground(box)),
    0.5,
  )
    .filter((box) => isLarge(box, "bitmap") && !isBackground(box))
    .map((box) => figure(box, "bitmap"));

  const strokes = paths.some((path) => path.freehand) ? paths.filter((path) => !fillsPage(path)) : [];
  const drawings = clustersOf(strokes, 6).flatMap((cluster) => {
    const freehand = cluster.items.filter((path) => path.freehand);
    if (!isLarge(cluster, "drawing") || freehand.length < 2 || areaOf(around(freehand)) < areaOf(cluster) / 4)
      return [];
    const reach = {
      left: cluster.left - 20,
      top: cluster.top - 6,
      right: cluster.right + 20,
      bottom: cluster.bottom + 12,
    };
    const phrases = rowsOf(page.words).flatMap((row) => partsOf(row, 1));
    const isLabel = (part: (typeof phrases)[number]): boolean =>
      part.text.split(" ").length < 6 && !isFinished(part) && part.size < 1.3 * size;
    const labels = phrases.filter((part) => holds(reach, part) && isLabel(part));
    const underText = phrases.some((part) => !isLabel(part) && part.words.some((word) => holds(cluster, word)));
    if (underText || labels.flatMap((label) => label.text.match(/\p{L}{3,}/gu) ?? []).length > MOST_LABEL_WORDS)
      return [];
    const { left, top, right, bottom } = around([cluster, ...labels]);
    const box = { left: left - 2, top: top - 2, right: right + 2, bottom: bottom + 2 };
    return { figure: figure(box, "drawing", labels.map((label) => label.text).join(", ")), labels };
  });
  const labelled = new Set(
    drawings.flatMap(({ labels }) => labels.flatMap((label) => label.words.map((word) => word.order))),
  );
  const isFree = (box: Box): boolean => !drawings.some((drawing) => holds(drawing.figure, box));
  return {
    ...page,
    words: page.words.filter((word) => !labelled.has(word.order)),
    rules: page.rules.filter(isFree),
    figures: [...photos.filter(isFree), ...drawings.map((drawing) => drawing.figure)],
  };
}

/** Each figure as the page shows it: cropped, masked and turned. */
export async function picturesOf(page: PDFPageProxy, rotation: number, figures: Figure[]): Promise<Picture[]> {
  const { canvas, scale } = await render(page, PAGE_PIXELS, rotation);
  return figures.map((figure) => {
    const part = createCanvas(Math.ceil(widthOf(figure) * scale), Math.ceil(heightOf(figure) * scale));
    const context = part.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, part.width, part.height);
    context.drawImage(canvas, -Math.round(figure.left * scale), -Math.round(figure.top * scale));
    return figure.kind === "drawing"
      ? { type: "image/png", bytes: part.encodeSync("png") }
      : { type: "image/jpeg", bytes: part.encodeSync("jpeg", 88) };
  });
}
