import type { PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { best, sum } from "../../../core/numbers.ts";
import { withFigures } from "./figure.ts";
import { areaOf, type Box, heightOf, holds, middleOf, shareOf, widthOf } from "./layout/box.ts";
import type { Page, Word } from "./layout/page.ts";
import { type Glyph, paintOf } from "./paint.ts";
import { boxAt, type Matrix, type Path, pointAt } from "./path.ts";
import { type Link, wordsFrom } from "./word.ts";

/** A page of a PDF, as its text layer gives it. */
export interface Sheet {
  page: Page;
  /** The turn that makes its text upright, in degrees. */
  rotation: number;
  /** It may show words that its text layer lacks. */
  needsOcr: boolean;
}

/** Scanning apps stamp their name on a page, and copiers a date. */
const LONGEST_STAMP = 12;
const MOST_BULLETS = 200;

/** In whole degrees from 0 to 359. The slight slant of a scan's text layer counts as none. */
function directionOf({ angle }: Glyph): number {
  const square = Math.round(angle / 90) * 90;
  return (Math.round(Math.abs(angle - square) < 4 ? square : angle) + 360) % 360;
}

/** Turns the page back by `degrees`, and keeps its corner at the origin. */
function turning(degrees: number, paper: Box): Matrix {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const { left, top } = boxAt(paper, [cos, -sin, sin, cos, 0, 0]);
  return [cos, -sin, sin, cos, -left, -top];
}

function turned(glyph: Glyph, matrix: Matrix): Glyph {
  const { left, top } = pointAt(glyph.x, glyph.y, matrix);
  return { ...glyph, x: left, y: top };
}

/** Browsers draw a list's bullets as shapes. */
function bulletsOf(paths: Path[], words: Word[]): Word[] {
  const dots = paths.filter(
    (path) => widthOf(path) > 2 && widthOf(path) < 8 && Math.abs(widthOf(path) - heightOf(path)) < 0.5,
  );
  return (dots.length > MOST_BULLETS ? [] : dots).flatMap((dot) => {
    const level = words.filter((word) => middleOf(dot) > word.top && middleOf(dot) < word.baseline);
    const first = level.find(
      (word) => word.left > dot.right + 0.2 * word.size && word.left < dot.right + 1.5 * word.size,
    );
    const free = first && !level.some((word) => word.left < dot.right && word.right > dot.left - word.size);
    return free
      ? { ...first, text: "•", left: dot.left, right: dot.right, href: undefined, order: first.order - 0.5 }
      : [];
  });
}

async function linksOf(source: PDFPageProxy, rotation: number): Promise<Link[]> {
  const { transform } = source.getViewport({ scale: 1, rotation });
  return (await source.getAnnotations()).flatMap(({ url, rect }) =>
    /^(?:https?|mailto):/i.test(url ?? "")
      ? { ...boxAt({ left: rect[0], top: rect[1], right: rect[2], bottom: rect[3] }, transform), href: url }
      : [],
  );
}

export async function sheetOf(source: PDFPageProxy): Promise<Sheet> {
  const paint = await paintOf(source);
  const view = source.getViewport({ scale: 1, rotation: 0 });
  const paper = { left: 0, top: 0, right: view.width, bottom: view.height };
  const directions = Map.groupBy(paint.glyphs, directionOf);
  const main = best([(360 - source.rotate) % 360, 0, 90, 180, 270], (degrees) => directions.get(degrees)?.length ?? 0);
  const [matrix, rotation] = [turning(main, paper), (360 - main) % 360];
  const { right: width, bottom: height } = boxAt(paper, matrix);
  const upright = directions.get(main) ?? [];
  const words = wordsFrom(
    main ? upright.map((glyph) => turned(glyph, matrix)) : upright,
    await linksOf(source, rotation),
  );
  const paths = paint.paths.map((path) => ({ ...path, ...boxAt(path, matrix) }));
  const rules = paths.flatMap((path) => path.rules.map((rule) => boxAt(rule, matrix)));
  const bitmaps = paint.bitmaps.filter(areaOf).map((box) => boxAt(box, matrix));
  const scanned = shareOf(upright, (glyph) => glyph.invisible) > 0.5;
  const page = withFigures(
    { number: source.pageNumber, width, height, words, rules, figures: [], asides: [], scanned },
    bitmaps,
    paths,
  );
  page.words.push(
    ...bulletsOf(
      paths.filter((path) => !page.figures.some((figure) => holds(figure, path))),
      page.words,
    ),
  );

  for (const [degrees, glyphs] of directions) {
    if (degrees === main) continue;
    // Not a watermark, a stamp along the edge, or the label of a graph's axis.
    const text = glyphs.filter((glyph) => {
      const at = pointAt(glyph.x, glyph.y, matrix);
      const labels = page.figures.some((box) => box.kind === "drawing" && holds({ ...box, left: box.left - 30 }, at));
      return !glyph.artifact && !labels && (degrees % 90 ? glyph.size < 36 : Math.abs(at.left / width - 0.5) < 0.42);
    });
    const own = turning(degrees, paper);
    if (text.length)
      page.asides.push(
        wordsFrom(
          text.map((glyph) => turned(glyph, own)),
          [],
        ),
      );
  }
  source.cleanup();

  const garbled = shareOf(paint.glyphs, ({ text }) => !text || /[^\P{Cc}\s]|[\p{Co}\uFFFD]/u.test(text)) > 0.3;
  const covered = sum(bitmaps.map(areaOf)) / (width * height);
  // Text that was turned into outlines has no glyphs, and many curves.
  const outlined = paths.filter((path) => path.freehand).length > 20;
  const needsOcr = words.length ? words.length <= LONGEST_STAMP && covered > 0.5 : covered > 0.02 || outlined;
  return { page: garbled ? { ...page, words: [], asides: [] } : page, rotation, needsOcr: garbled || needsOcr };
}
