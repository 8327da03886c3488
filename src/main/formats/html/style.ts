import {
  BLOCKS,
  type Element,
  findAll,
  HEADINGS,
  kindsOf,
  lineage,
  names,
  prune,
  rawText,
  wordsIn,
} from "./element.ts";
import { isNote } from "./note.ts";

type Style = Element["style"];

/** The rules of a style sheet that select by one class, which is how Google Docs and e-books mark emphasis. */
export interface Sheet {
  /** By "tag.class" or ".class". */
  rules: Map<string, Style>;
  /** Classes that some rule, of whatever form, makes visible. No other rule is trusted to hide them. */
  shown: Set<string>;
}

const USED =
  /^(?:font|float|top|text-|display|visibility|vertical|white-space|list-style|border|margin|width|height|mso-)/;
const UNREAD = names(
  "script style title template noscript noembed noframes iframe audio video canvas select datalist textarea rt rp " +
    "xml word:annotations",
);
/** Text for screen readers only, a printed book's page numbers, and Word's comments and deletions. */
const UNSEEN =
  /\b(?:sr-only|visually-?hidden|screen-reader-text|pagebreak|pagenum|MsoCommentReference|msocomtxt|msoDel)\b/;

function declarationsIn(css: string): Style {
  const style: Style = {};
  for (const declaration of css.toLowerCase().split(";")) {
    const [name, value = ""] = declaration.split(/[:!]/, 2).map((part) => part.trim());
    if (USED.test(name)) style[name] = value;
  }
  return style;
}

export function parseSheet(css: string): Sheet {
  const sheet: Sheet = { rules: new Map(), shown: new Set() };
  const add = (selector: string, style: Style) => sheet.rules.set(selector, { ...sheet.rules.get(selector), ...style });
  const open: string[] = [];
  for (const [, before, brace] of css.replace(/\/\*[\s\S]*?(?:\*\/|$)|<!--|-->/g, "").matchAll(/([^{}]*)([{}]|$)/g)) {
    if (brace === "{") {
      open.push(before.slice(before.lastIndexOf(";") + 1));
      continue;
    }
    const selectors = open.pop() ?? "";
    const style = declarationsIn(before);
    if (style.display && style.display !== "none")
      for (const [name] of selectors.matchAll(/(?<=\.)(?:[\w-]|\\.)+/g)) sheet.shown.add(name.replaceAll("\\", ""));
    if (open.length) continue;
    for (const selector of selectors.split(",")) if (/^\w*\.[\w-]+$/.test(selector.trim())) add(selector.trim(), style);
    // Google Docs numbers its lists with counters.
    const list = /^\s*(\.[\w-]+) ?> ?li:before/.exec(selectors)?.[1];
    if (list) add(list, { "list-style-type": /counter\([\w-]+, ?([\w-]+)\)/.exec(before)?.[1] });
  }
  return sheet;
}

const holdsBlocks = (parent: Element): boolean => findAll(parent, ({ name }) => BLOCKS.has(name)).length > 0;

function isUnseen(element: Element, shown: Set<string>, own: Style): boolean {
  const { name, attrs, style } = element;
  if (UNREAD.has(name)) return name !== "title" || element.parent?.name !== "svg";
  if (name === "button") return !lineage(element).some((above) => HEADINGS.has(above.name));
  if (UNSEEN.test(kindsOf(element)) && !(/page/.test(kindsOf(element)) && rawText(element).length > 12)) return true;
  // While a cookie banner is open, sites hide their whole page from screen readers.
  if (attrs["aria-hidden"] === "true" && name !== "img" && !holdsBlocks(element)) return true;
  const hidden =
    (attrs.hidden !== undefined && attrs.hidden !== "until-found") ||
    own.visibility === "hidden" ||
    style["mso-element"] === "comment-list" ||
    (style.display === "none" && (own.display || !wordsIn(attrs.class).some((kind) => shown.has(kind))));
  // Books hide the notes that they show in a pop-up.
  return !!hidden && !isNote(element) && !findAll(element, isNote).length;
}

/** Gives each element its style, and removes what a reader would not see. `linked` are the sheets that the page links to. */
export function applyStyles(root: Element, linked: Sheet[] = []): void {
  const own = parseSheet(findAll(root, "style").map(rawText).join("\n"));
  const sheets = [...linked, own];
  const shown = linked.reduce((all, sheet) => all.union(sheet.shown), own.shown);
  prune(root, (element) => {
    const inline = declarationsIn(element.attrs.style ?? "");
    for (const kind of wordsIn(element.attrs.class))
      for (const { rules } of sheets)
        Object.assign(element.style, rules.get(`.${kind}`), rules.get(`${element.name}.${kind}`));
    Object.assign(element.style, inline);
    return isUnseen(element, shown, inline);
  });
}

const PIXELS: Record<string, number> = { "": 1, px: 1, pt: 96 / 72, in: 96, cm: 96 / 2.54, mm: 96 / 25.4 };

/** An absolute length in CSS pixels. */
export function pixelsIn(length = ""): number | undefined {
  const parts = /^([\d.]+)([a-z]*)$/.exec(length.trim());
  return (parts && Number(parts[1]) * PIXELS[parts[2]]) || undefined;
}
