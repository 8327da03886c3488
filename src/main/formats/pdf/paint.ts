/** Follows a page's drawing operations. pdf.js's own text content has no word positions, weights, lines or pictures. */
import { AnnotationMode, OPS, type PDFPageProxy, Util } from "pdfjs-dist/legacy/build/pdf.mjs";
import { type Box, common, holds } from "./layout/box.ts";
import { boxAt, type Matrix, type Path, pathOf } from "./path.ts";

export interface Glyph {
  text: string;
  /** Where its baseline starts, and the direction of that in degrees, clockwise. */
  x: number;
  y: number;
  angle: number;
  width: number;
  size: number;
  bold: boolean;
  italic: boolean;
  artifact: boolean;
  /** As the text that a scanner lays over its picture is. */
  invisible: boolean;
}

/** In points from the top left corner of the page, before any rotation. */
export interface Paint {
  glyphs: Glyph[];
  paths: Path[];
  bitmaps: Box[];
}

interface Font {
  name?: string;
  bold?: boolean;
  italic?: boolean;
  isType3Font?: boolean;
  fontMatrix?: Matrix;
  bbox?: number[];
}

const IDENTITY = [1, 0, 0, 1, 0, 0];
const UNIT = { left: 0, top: 0, right: 1, bottom: 1 };
const BOLD = /bold|black|heavy|demi|-medi(?:ital)?$|(?:^|\+)(?:cm|sf|ec)(?:ss)?b[xi\d]|[a-z\d]-?(?:bd|TB)I?(?:t|-|$)/i;
const ITALIC = /ital|obli|slant|-(?:bold|semibold|light)?it$|(?:^|\+)(?:cm|sf|ec)(?:bx)?(?:ti|sl|bi)\d|TB?I$/i;
const BITMAPS = [OPS.paintImageXObject, OPS.paintInlineImageXObject, OPS.paintImageMaskXObject];

const times = (a: Matrix, b: ArrayLike<number>): Matrix => Util.transform(a, b);

export async function paintOf(page: PDFPageProxy): Promise<Paint> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.DISABLE });
  const view = page.getViewport({ scale: 1, rotation: 0 });
  const paint: Paint = { glyphs: [], paths: [], bitmaps: [] };
  const fonts = new Map<string, Font>();
  for (const [id, font] of page.commonObjs) fonts.set(id, font);
  let state = {
    matrix: view.transform,
    clip: { left: 0, top: 0, right: view.width, bottom: view.height },
    ...{ font: "", size: 0, spacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0, mode: 0 },
  };
  const saved: (typeof state)[] = [];
  const tags: string[] = [];
  let [line, advance, clipping] = [IDENTITY, 0, false];
  const startLine = (matrix: Matrix): void => {
    [line, advance] = [matrix, 0];
  };

  function show(run: (number | { unicode: string; width: number; isSpace: boolean })[]): void {
    const font = fonts.get(state.font) ?? {};
    const [a, b, c, d, e, f] = times(times(state.matrix, line), [1, 0, 0, 1, 0, state.rise]);
    const [unit, , , tall] = font.fontMatrix ?? [0.001, 0, 0, 0.001];
    // A font of bitmaps has no em; its outline stands in for one.
    const em =
      font.isType3Font && Math.abs(unit) > 0.002 && font.bbox ? Math.abs((font.bbox[3] - font.bbox[1]) * tall) || 1 : 1;
    const [along, sign] = [Math.hypot(a, b), Math.sign(state.size * state.stretch)];
    const size = Math.round((Math.abs((a * d - b * c) * state.size * em) / along) * 10) / 10;
    const angle = (Math.atan2(b * sign, a * sign) * 180) / Math.PI;
    const bold = !!font.bold || BOLD.test(font.name ?? "") || state.mode === 2;
    const italic =
      !!font.italic || ITALIC.test(font.name ?? "") || Math.abs(a * c + b * d) > 0.15 * along * Math.hypot(c, d);
    const [artifact, invisible] = [tags.includes("Artifact"), state.mode === 3];
    for (const glyph of run) {
      if (typeof glyph === "number") {
        advance -= (glyph / 1000) * state.size * state.stretch;
        continue;
      }
      const width = glyph.width * unit * state.size * state.stretch;
      const [x, y] = [e + a * advance, f + b * advance];
      const [midX, midY] = [
        x + (a * width) / 2 + (b / along) * 0.3 * size,
        y + (b * width) / 2 - (a / along) * 0.3 * size,
      ];
      if (size > 0 && holds(state.clip, { left: midX, right: midX, top: midY, bottom: midY }))
        paint.glyphs.push({
          text: glyph.unicode,
          x,
          y,
          angle,
          width: Math.abs(width) * along,
          size,
          bold,
          italic,
          artifact,
          invisible,
        });
      advance += width + (state.spacing + (glyph.isSpace ? state.wordSpacing : 0)) * state.stretch;
    }
  }

  for (const [i, op] of fnArray.entries()) {
    const args = argsArray[i];
    if (op === OPS.showText) show(args[0]);
    else if (op === OPS.save || op === OPS.beginGroup) saved.push({ ...state });
    else if (op === OPS.restore || op === OPS.endGroup || op === OPS.paintFormXObjectEnd) state = saved.pop() ?? state;
    else if (op === OPS.transform) state.matrix = times(state.matrix, args);
    else if (op === OPS.beginText) startLine(IDENTITY);
    else if (op === OPS.setTextMatrix) startLine([...args[0]]);
    else if (op === OPS.nextLine) startLine(times(line, [1, 0, 0, 1, 0, -state.leading]));
    else if (op === OPS.moveText || op === OPS.setLeadingMoveText) {
      startLine(times(line, [1, 0, 0, 1, args[0], args[1]]));
      if (op === OPS.setLeadingMoveText) state.leading = -args[1];
    } else if (op === OPS.setFont) [state.font, state.size] = args;
    else if (op === OPS.setGState)
      [state.font, state.size] = new Map<string, [string, number]>(args[0]).get("Font") ?? [state.font, state.size];
    else if (op === OPS.setCharSpacing) state.spacing = args[0];
    else if (op === OPS.setWordSpacing) state.wordSpacing = args[0];
    else if (op === OPS.setHScale) state.stretch = args[0] / 100;
    else if (op === OPS.setLeading) state.leading = args[0];
    else if (op === OPS.setTextRise) state.rise = args[0];
    else if (op === OPS.setTextRenderingMode) state.mode = args[0];
    else if (op === OPS.beginMarkedContent || op === OPS.beginMarkedContentProps) tags.push(args[0]?.name ?? args[0]);
    else if (op === OPS.endMarkedContent) tags.pop();
    else if (op === OPS.clip || op === OPS.eoClip) clipping = true;
    else if (BITMAPS.includes(op)) paint.bitmaps.push(common(boxAt(UNIT, state.matrix), state.clip));
    else if (op === OPS.paintFormXObjectBegin) {
      saved.push({ ...state });
      state.matrix = times(state.matrix, args[0] ?? IDENTITY);
      const [left, top, right, bottom] = args[1] ?? [];
      if (args[1]) state.clip = common(state.clip, boxAt({ left, top, right, bottom }, state.matrix));
    } else if (op === OPS.constructPath) {
      const path = args[1][0] && pathOf(args[0], args[1][0], state.matrix, state.clip);
      if (path && args[0] !== OPS.endPath && path.left <= path.right && path.top <= path.bottom) paint.paths.push(path);
      if (path && clipping) state.clip = common(state.clip, path);
      clipping = false;
    }
  }
  return paint;
}
