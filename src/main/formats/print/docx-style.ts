import type { IBaseParagraphStyleOptions, IBorderOptions, IStylesOptions } from "docx";
import { COLOURS, type Paper, pageOf } from "../../../core/print/paper.ts";

export const twips = (points: number): number => Math.round(20 * points);
export const halfPoints = (points: number): number => Math.max(2, Math.floor(2 * points));

export const CODE_FONT = "Courier New";
export const INDENT = 24;
export const HAIRLINE: IBorderOptions = { style: "single", size: 4, color: COLOURS.line };
const BAR = { left: { ...HAIRLINE, size: 12, space: 8 } };
/** Word's single spacing, as a multiple of the font size. */
const SINGLE = 1.18;

/**
 * The fonts are ones that every computer with Word has, since Word cannot be relied on to use an embedded one.
 * Verdana with wider spacing is what the British Dyslexia Association's style guide advises.
 */
export function stylesOf(paper: Paper): IStylesOptions {
  const page = pageOf(paper);
  const spacing = (before: number, after = before, lineHeight = page.lineHeight) => ({
    before: twips(before),
    after: twips(after),
    line: Math.round((240 * lineHeight) / SINGLE),
    lineRule: "auto" as const,
  });
  const small = { size: halfPoints(page.smallSize) };
  const headings = page.headingSizes.map((size, i): [string, IBaseParagraphStyleOptions] => [
    `heading${i + 1}`,
    {
      run: { size: halfPoints(size), bold: true, color: COLOURS.heading },
      paragraph: {
        spacing: spacing(page.gap * 1.6, page.gap / 2, page.lineHeight - 0.2),
        keepNext: true,
        outlineLevel: i,
      },
    },
  ]);
  const own: Record<string, IBaseParagraphStyleOptions> = {
    "Body Text": { paragraph: { spacing: spacing(page.gap) } },
    "Glossed Text": { paragraph: { spacing: spacing(page.gap / 2) } },
    Gloss: {
      run: { ...small, color: COLOURS.heading },
      paragraph: { spacing: spacing(page.gap / 2), border: BAR, indent: { left: twips(INDENT) } },
    },
    "Table Text": { paragraph: { spacing: spacing(2, 2, page.lineHeight - 0.15) } },
    "Table Heading": { basedOn: "TableText", run: { bold: true } },
    Quote: { basedOn: "BodyText", paragraph: { border: BAR } },
    Code: { basedOn: "BodyText", run: { ...small, font: CODE_FONT }, paragraph: { shading: { fill: COLOURS.fill } } },
    "Small Print": { basedOn: "BodyText", run: { ...small, color: COLOURS.quiet } },
    "Table Gap": { paragraph: { spacing: { line: twips(page.gap * 0.6), lineRule: "exact" } } },
    "Name Line": { run: { color: COLOURS.quiet } },
    Footer: { run: { size: halfPoints(page.footerSize), color: COLOURS.quiet } },
  };
  const font = paper.dyslexiaFriendly
    ? { font: "Verdana", characterSpacing: twips(page.fontSize * 0.06) }
    : { font: "Arial" };
  return {
    default: {
      document: { run: { ...font, size: halfPoints(page.fontSize) } },
      ...Object.fromEntries(headings),
      listParagraph: { paragraph: { spacing: spacing(page.gap / 3) } },
      footnoteText: { run: small },
      hyperlink: { run: { color: COLOURS.link, underline: {} } },
    },
    paragraphStyles: [
      { id: "Normal", name: "Normal", quickFormat: true },
      ...Object.entries(own).map(([name, style]) => ({ id: name.replace(" ", ""), name, basedOn: "Normal", ...style })),
    ],
  };
}
