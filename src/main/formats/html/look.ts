import type { Mark } from "../../../core/document/node.ts";
import { BLOCKS, type Element, HEADINGS, names, wordsIn } from "./element.ts";

/** What text inherits from the elements around it. */
export interface Look {
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  strike?: boolean;
  code?: boolean;
  script?: "subscript" | "superscript";
  href?: string;
  /** Set only for a font of symbols, in which Word writes Greek letters and arrows. */
  font?: string;
  /** Whether line feeds show. */
  lines?: boolean;
  /** A heading's level. */
  level?: number;
  textAlign?: string;
}

const SYMBOL_FONTS = ["Symbol", "Wingdings"];

const BY_TAG: [Set<string>, Look][] = [
  [names("b strong dt"), { bold: true }],
  [names("i em cite dfn var"), { italic: true }],
  [names("u"), { underline: true }],
  [names("s strike del"), { strike: true }],
  [names("code kbd samp tt"), { code: true }],
  [names("sub"), { script: "subscript" }],
  [names("sup"), { script: "superscript" }],
  [names("center"), { textAlign: "center" }],
  [names("table"), { textAlign: undefined }],
];

function levelOf({ name, attrs }: Element): number | undefined {
  if (HEADINGS.has(name)) return Number(name[1]);
  if (attrs.role === "heading") return Number(/^[1-6]$/.exec(attrs["aria-level"] ?? "") ?? 2);
  // The Title style, as Word and Google Docs write it.
  const titled = wordsIn(attrs.class).includes("MsoTitle") || /^(?:c\d+ )*title(?: c\d+)*$/.test(attrs.class ?? "");
  return name === "p" && titled && (attrs.class !== "title" || attrs.id?.startsWith("h.")) ? 1 : undefined;
}

function scriptOf({ name, style }: Element): Look["script"] {
  if (style["vertical-align"] === "sub") return "subscript";
  if (style["vertical-align"] === "super") return "superscript";
  // E-books from LibreOffice shift small type off the line.
  if (name !== "span" || !style["font-size"]?.startsWith("0.") || !style.top?.endsWith("em")) return;
  return style.top.startsWith("-") ? "superscript" : "subscript";
}

export function lookOf(element: Element, outer: Look): Look {
  const { name, attrs, style } = element;
  const look = { ...outer, ...BY_TAG.find(([tags]) => tags.has(name))?.[1] };
  const weight = style["font-weight"] ?? /\b(?:bold|[6-9]00)\b/.exec(style.font ?? "")?.[0];
  const slant = style["font-style"] ?? /\bitalic\b/.exec(style.font ?? "")?.[0];
  const lines = `${style["text-decoration"]} ${style["text-decoration-line"]}`;
  const align = style["text-align"] ?? attrs.align?.toLowerCase();
  if (weight && weight !== "inherit") look.bold = /^(?:bold|[6-9]\d\d)/.test(weight);
  if (slant && slant !== "inherit") look.italic = /^(?:italic|oblique)/.test(slant);
  if (lines.includes("underline")) look.underline = true;
  if (lines.includes("line-through")) look.strike = true;
  look.script = scriptOf(element) ?? look.script;
  if (style["font-family"]) look.font = SYMBOL_FONTS.find((font) => style["font-family"] === font.toLowerCase());
  if (style["white-space"]) look.lines = /^(?:pre|break)/.test(style["white-space"]);
  if (align && BLOCKS.has(name) && name !== "table") look.textAlign = /^(?:center|right|justify)$/.exec(align)?.[0];
  if (name === "a") look.href = /^(?:https?:\/\/|mailto:).+/i.exec(attrs.href?.trim() ?? "")?.[0];
  look.level = levelOf(element) ?? look.level;
  return look;
}

/** Headings are bold and links underlined as it is. The editor allows no other mark with code. */
export function marksOf({ bold, italic, underline, strike, code, script, href, level }: Look): Mark[] {
  if (code && !href) return [{ type: "code" }];
  const types = [bold && !level && "bold", italic && "italic", underline && !href && "underline", strike && "strike"];
  const marks: Mark[] = [...types, script].flatMap((type) => (type ? { type } : []));
  return href ? [{ type: "link", attrs: { href } }, ...marks] : marks;
}
