import { ExternalHyperlink, ImageRun, type ParagraphChild, Tab, TextRun } from "docx";
import { CODE_FONT, halfPoints } from "./docx-style.ts";
import { POINTS_PER_PIXEL, type Run } from "./run.ts";

export const WORD_PICTURES = ["png", "jpg", "gif"] as const;

/** Without a `fontSize`, the paragraph's style decides. */
export function wordRuns(run: Run, fontSize?: number): ParagraphChild[] {
  if ("image" in run) {
    const { image, alt, width, height } = run;
    return [
      new ImageRun({
        type: image.type as (typeof WORD_PICTURES)[number],
        data: image.bytes,
        transformation: { width: width / POINTS_PER_PIXEL, height: height / POINTS_PER_PIXEL },
        altText: { name: "Picture", description: alt },
      }),
    ];
  }
  // `false` would switch off what the style switches on.
  const has = (mark: string): true | undefined => run.marks.has(mark) || undefined;
  const look = {
    bold: has("bold"),
    italics: has("italic"),
    underline: has("underline") && {},
    strike: has("strike"),
    subScript: has("subscript"),
    superScript: has("superscript"),
    font: has("code") && CODE_FONT,
    size: fontSize && halfPoints(fontSize),
    style: run.href && "Hyperlink",
  };
  // Text never goes in `children`, where the word CURRENT would become a page number.
  const contentOf = (text: string) =>
    text === "\n" ? { break: 1 } : text === "\t" ? { children: [new Tab()] } : { text };
  const children = (run.text.match(/[\n\t]|[^\n\t]+/g) ?? []).map(
    (text) => new TextRun({ ...look, ...contentOf(text) }),
  );
  return run.href ? [new ExternalHyperlink({ link: run.href, children })] : children;
}
