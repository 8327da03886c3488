import { readFileSync } from "node:fs";
import { create } from "fontkit";
import type { ContentText } from "pdfmake/interfaces.js";
import { COLOURS } from "../../../core/print/paper.ts";
import { Problem } from "../../../core/problem.ts";
import { FONTS, type FontName } from "./font.ts";
import type { TextRun } from "./run.ts";

const FALLBACKS: FontName[] = ["sans", "uprightSans", "uprightSerif", "uprightMono", "math"];
const RIGHT_TO_LEFT = "[\\p{sc=Hebrew}\\p{sc=Arabic}]";
/** A right-to-left phrase, a stretch of ASCII, or one character with its accents. */
const PIECES = new RegExp(
  `(?<phrase>${RIGHT_TO_LEFT}(?:[\\p{M}\\p{P} ]{0,4}${RIGHT_TO_LEFT})*\\p{M}*)|(?<ascii>[ -~\\n]+(?!\\p{M}))|.\\p{M}*`,
  "gsu",
);
/** pdfmake breaks a word that is wider than a line, but measures all the rest of it again for each line. */
const ENDLESS_WORD = /([!-~]{200,})/;

const coverage = new Map<string, Set<number>>();

function covers(path: string, text: string): boolean {
  let known = coverage.get(path);
  if (!known) {
    const font = create(readFileSync(path));
    known = new Set("fonts" in font ? [] : font.characterSet.filter((code) => font.hasGlyphForCodePoint(code)));
    coverage.set(path, known);
  }
  return Array.from(text).every((character) => known.has(character.codePointAt(0) ?? 0));
}

/** A run as pieces that each have a font with all their letters: pdfmake itself would draw a box for a missing one. */
export function typeset({ text, marks, href }: TextRun, fonts: FontName[], heavy = false): ContentText[] {
  const [bold, italics] = [heavy || marks.has("bold"), marks.has("italic")];
  const face = bold ? (italics ? "bolditalics" : "bold") : italics ? "italics" : "normal";
  const choices: FontName[] = [...(marks.has("code") ? ["mono" as const] : fonts), ...FALLBACKS];
  const visible = text
    .replace(/\p{DI}/gu, "")
    .replaceAll("\t", "    ")
    .replaceAll("\u3000", " ");
  const pieces: { text: string; font: FontName }[] = [];
  for (const { 0: found, groups } of visible.normalize("NFC").matchAll(PIECES)) {
    // pdfmake sets words from left to right, so a phrase that runs the other way must be one word.
    const piece = groups?.phrase?.replaceAll(" ", "\u00A0") ?? found;
    // Only DejaVu can put an accent on any letter, as in x̄.
    const able = /\p{M}/u.test(piece) ? FALLBACKS : choices;
    const font = groups?.ascii ? choices[0] : able.find((name) => covers(FONTS[name][face], piece));
    if (!font)
      throw new Problem(
        `The fonts that Rungs has for PDF cannot show “${piece.slice(0, 20)}”, which is in this text. Export it as Word or HTML instead, and print from there.`,
      );
    const last = pieces.at(-1);
    if (last?.font === font) last.text += piece;
    else pieces.push({ text: piece, font });
  }
  const decoration = [
    ...(href || marks.has("underline") ? ["underline" as const] : []),
    ...(marks.has("strike") ? ["lineThrough" as const] : []),
  ];
  const style = {
    ...(bold && { bold }),
    ...(italics && { italics }),
    ...(decoration.length && { decoration }),
    ...(href && { link: href, color: COLOURS.link }),
    ...(marks.has("superscript") && { sup: true }),
    ...(marks.has("subscript") && { sub: true }),
  };
  return pieces.flatMap(({ text, font }) =>
    text
      .split(ENDLESS_WORD)
      .flatMap((part, i) =>
        part ? { text: part, font, ...style, ...(i % 2 && { wordBreak: "break-all" as const }) } : [],
      ),
  );
}
