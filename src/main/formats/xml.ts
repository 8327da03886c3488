import { Parser } from "htmlparser2";
import { Problem } from "../../core/problem.ts";
import { type Span, sliceOf } from "../../core/text/span.ts";
import { DAMAGED } from "./zip.ts";

/** An element and the stretch of `source` that it takes. */
export interface Element extends Span {
  name: string;
  attrs: Record<string, string | undefined>;
  children: Element[];
  /** The characters before the first child. */
  text: string;
  /** The characters between this element and the next tag. */
  tail: string;
  parent?: Element;
  /** Its place among its parent's children. */
  index: number;
  source: string;
  /** Where the opening tag ends. */
  opened: number;
}

const DEEPEST = 400;

/** A file may give a namespace any prefix. Names in the tree have the usual one. */
const PREFIXES = Object.entries({
  w: /\/wordprocessingml\/(?:2006\/)?main$/,
  r: /\/officeDocument\/(?:2006\/)?relationships$/,
  m: /\/officeDocument\/(?:2006\/)?math$/,
  a: /\/drawingml\/(?:2006\/)?main$/,
  wp: /\/drawingml\/(?:2006\/)?wordprocessingDrawing$/,
  mc: /\/markup-compatibility\/2006$/,
  v: /^urn:schemas-microsoft-com:vml$/,
  "": /\/package\/2006\/(?:relationships|content-types)$/,
  xlink: /\/1999\/xlink$/,
  draw: /:xmlns:drawing:1\.0$/,
  fo: /:xmlns:xsl-fo-compatible:1\.0$/,
  svg: /:xmlns:svg-compatible:1\.0$/,
});

type Renames = Record<string, string> | undefined;

function renamesIn(attrs: Element["attrs"], outer: Renames): Renames {
  let renames = outer;
  for (const key in attrs) {
    if (!key.startsWith("xmlns")) continue;
    const [prefix, uri] = [key.slice(6), attrs[key] ?? ""];
    const usual =
      PREFIXES.find(([, pattern]) => pattern.test(uri))?.[0] ?? /:xmlns:(\w+):1\.0$/.exec(uri)?.[1] ?? prefix;
    if (renames || usual !== prefix) renames = { ...renames, [prefix]: usual };
  }
  return renames;
}

function renamed(name: string, renames: Record<string, string>): string {
  const colon = name.indexOf(":");
  const prefix = renames[name.slice(0, Math.max(colon, 0))];
  return prefix === undefined ? name : (prefix && `${prefix}:`) + name.slice(colon + 1);
}

/** The root element. Entities that the file declares are not expanded. Tags that do not pair up are a `Problem`. */
export function parseXml(source: string): Element {
  const open: { element: Element; renames: Renames }[] = [];
  let root: Element | undefined;
  const parser: Parser = new Parser(
    {
      onopentag(tag, own) {
        const outer = open.at(-1);
        const [parent, renames] = [outer?.element, renamesIn(own, outer?.renames)];
        const name = renames ? renamed(tag, renames) : tag;
        const attrs = renames
          ? Object.fromEntries(
              Object.keys(own).map((key) => [key.includes(":") ? renamed(key, renames) : key, own[key]]),
            )
          : own;
        const [start, opened] = [source.indexOf("<", parser.startIndex), parser.endIndex + 1];
        const index = parent?.children.length ?? 0;
        const element = { name, attrs, children: [], text: "", tail: "", parent, index, source, start, opened, end: 0 };
        parent?.children.push(element);
        root ??= element;
        if (open.push({ element, renames }) > DEEPEST) throw new Problem(DAMAGED);
      },
      ontext(text) {
        const element = open.at(-1)?.element;
        const last = element?.children.at(-1);
        if (last) last.tail += text;
        else if (element) element.text += text;
      },
      onclosetag(_tag, implied) {
        const element = open.pop()?.element;
        if (!element || (implied && source[element.opened - 2] !== "/")) throw new Problem(DAMAGED);
        element.end = implied ? element.opened : source.indexOf(">", parser.endIndex) + 1;
      },
    },
    { xmlMode: true },
  );
  parser.end(source);
  if (!root) throw new Problem(DAMAGED);
  return root;
}

/** Keeps a byte order mark, so that UTF-8 comes back as the same bytes. */
export function decodeXml(bytes: Uint8Array): string {
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes);
}

export const child = (parent: Element | undefined, name: string): Element | undefined =>
  parent?.children.find((element) => element.name === name);

export const children = (parent: Element | undefined, name: string): Element[] =>
  parent?.children.filter((element) => element.name === name) ?? [];

/** The outermost elements with one of these names below `parent`, in order. */
export const descendants = (parent: Element | undefined, ...names: string[]): Element[] =>
  parent?.children.flatMap((element) => (names.includes(element.name) ? element : descendants(element, ...names))) ??
  [];

/** From the parent up to the root. */
export const ancestors = ({ parent }: Element): Element[] => (parent ? [parent, ...ancestors(parent)] : []);

export const textIn = (element: Element | undefined): string =>
  element ? element.text + element.children.map((inner) => textIn(inner) + inner.tail).join("") : "";

export const xmlOf = (element: Element): string => sliceOf(element.source, element);

/** For text and attribute values. Characters that XML cannot hold are left out. */
export const escapeXml = (text: string): string =>
  text
    .replace(/[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, "")
    .replace(/[&<>"]/g, (mark) => `&${{ "&": "amp", "<": "lt", ">": "gt", '"': "quot" }[mark]};`);
