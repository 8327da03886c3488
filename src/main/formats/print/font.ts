import { createRequire } from "node:module";
import type { Paper } from "../../../core/print/paper.ts";

/** The paths of a font's files. */
export type Family = Record<"normal" | "bold" | "italics" | "bolditalics", string>;

const { resolve } = createRequire(import.meta.url);

const family = (path: (bold: boolean, italic: boolean) => string): Family => ({
  normal: resolve(path(false, false)),
  bold: resolve(path(true, false)),
  italics: resolve(path(false, true)),
  bolditalics: resolve(path(true, true)),
});

const fontsource = (name: string, subset: string): Family =>
  family(
    (bold, italic) =>
      `@fontsource/${name}/files/${name}-${subset}-${bold ? 700 : 400}-${italic ? "italic" : "normal"}.woff`,
  );

const dejaVu = (name: string, slant?: string): Family =>
  family((bold, italic) => {
    const style = slant ? `${bold ? "Bold" : ""}${italic ? slant : ""}` : "";
    return `dejavu-fonts-ttf/ttf/DejaVu${name}${style && `-${style}`}.ttf`;
  });

export const FONTS = {
  atkinson: fontsource("atkinson-hyperlegible", "latin"),
  atkinsonExtended: fontsource("atkinson-hyperlegible", "latin-ext"),
  openDyslexic: fontsource("opendyslexic", "latin"),
  sans: dejaVu("Sans", "Oblique"),
  mono: dejaVu("SansMono", "Oblique"),
  // The upright faces have letters that the bold and slanted ones lack.
  uprightSans: dejaVu("Sans"),
  uprightSerif: dejaVu("Serif"),
  uprightMono: dejaVu("SansMono"),
  math: dejaVu("MathTeXGyre"),
};

export type FontName = keyof typeof FONTS;

/** The fonts of the running text. The first that has a letter sets it. */
export const textFonts = (paper: Paper): FontName[] =>
  paper.dyslexiaFriendly ? ["openDyslexic"] : ["atkinson", "atkinsonExtended"];
