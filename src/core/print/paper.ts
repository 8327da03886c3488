import { z } from "zod";

export const paperSchema = z.object({
  size: z.enum(["A4", "Letter"]).default("A4"),
  largePrint: z.boolean().default(false),
  /** A dyslexia-friendly font, wider spacing, and no justified lines. */
  dyslexiaFriendly: z.boolean().default(false),
});

export type Paper = z.infer<typeof paperSchema>;

export const DEFAULT_PAPER: Paper = paperSchema.parse({});

/** Letter where that is the custom. */
export function localPaper(): Paper {
  const { region } = new Intl.Locale(Intl.DateTimeFormat().resolvedOptions().locale);
  return { ...DEFAULT_PAPER, size: /^(?:US|CA|MX|PH|CL|CO)$/.test(region ?? "") ? "Letter" : "A4" };
}

const SIZES = { A4: { width: 595.3, height: 841.9 }, Letter: { width: 612, height: 792 } };
const MARGIN = 64;

export const COLOURS = { heading: "#1f3a5f", quiet: "#555555", line: "#aab2bd", fill: "#eef2f7", link: "#1a56a8" };

/** The measures that all writers share, in points. */
export function pageOf({ size, largePrint, dyslexiaFriendly }: Paper) {
  const fontSize = largePrint ? 18 : 12;
  const width = SIZES[size].width - 2 * MARGIN;
  return {
    sheet: SIZES[size],
    margin: MARGIN,
    /** Between the margins. */
    width,
    tallestPicture: 0.7 * (SIZES[size].height - 2 * MARGIN),
    fontSize,
    smallSize: largePrint ? 16 : 10,
    tableSize: largePrint ? 18 : 11,
    footerSize: largePrint ? 12 : 9,
    /** From level 1 to level 6. */
    headingSizes: [10, 3, 1.5, 0, 0, 0].map((more) => fontSize + more),
    /** A multiple of the font size. */
    lineHeight: dyslexiaFriendly ? 1.8 : 1.45,
    /** A generous mean, as a share of the font size. */
    letterWidth: dyslexiaFriendly ? 0.85 : 0.6,
    justifies: !dyslexiaFriendly,
    /** Between paragraphs. */
    gap: fontSize * (dyslexiaFriendly ? 1.1 : 0.75),
    /** Of the part of the left margin that paragraph numbers hang in. */
    numberWidth: largePrint ? 44 : 34,
    glossWidth: width * (largePrint ? 0.38 : 0.3),
  };
}

export type Page = ReturnType<typeof pageOf>;
