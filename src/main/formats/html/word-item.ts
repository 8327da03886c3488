import { type Child, childrenOf, type Element, findAll, lineage, plainText } from "./element.ts";
import type { Place } from "./list.ts";
import { pixelsIn } from "./style.ts";

const ROMAN: Record<string, number> = { i: 1, v: 5, x: 10, l: 50, c: 100 };

const romanValue = (letters: string): number =>
  [...letters].reduce((sum, letter, i) => sum + ROMAN[letter] * (ROMAN[letter] < ROMAN[letters[i + 1]] ? -1 : 1), 0);

/** `last` is the item before it at the same depth, which tells the letter "i" from the numeral. */
function numberIn(label: string, last?: Place): Omit<Place, "depth"> | undefined {
  if (/^(?:\p{L}|[^\p{L}\d]*)$/u.test(label)) return {};
  const own = /^\(?(\d{1,9}|[a-z]|[ivxlc]+)[.)]?$/i.exec(label)?.[1];
  if (!own || /\d/.test(own)) return own ? { number: Number(own) } : undefined;
  const lower = own.toLowerCase();
  const cased = (type: string): string => (own === lower ? type : type.toUpperCase());
  const letter = { number: lower.charCodeAt(0) - 96, type: cased("a") };
  const numeral = { number: romanValue(lower), type: cased("i") };
  const follows = ({ number, type }: typeof letter): boolean => last?.type === type && last.number === number - 1;
  return own.length > 1 || follows(numeral) || (lower === "i" && !follows(letter)) ? numeral : letter;
}

/** LibreOffice's XHTML has lists, but their true numbers are in their paragraphs, as Word's are. */
export const isLabelled = (paragraph: Element): boolean => childrenOf(paragraph).at(-1)?.attrs.class === "odfLiEnd";

/** What holds the bullet or number. Filtered HTML has nothing but a 7-point spacer after it. */
function markerOf(paragraph: Element): Element | undefined {
  if (isLabelled(paragraph)) return childrenOf(paragraph)[0];
  if (!paragraph.style["mso-list"] && !paragraph.style["text-indent"]) return;
  const marked = findAll(paragraph, ({ name, style }) => name === "word:lists" || style["mso-list"] === "ignore")[0];
  if (marked || !paragraph.style["text-indent"]?.startsWith("-")) return marked;
  return findAll(paragraph, (inner) => inner.style.font?.startsWith("7.0pt") && !plainText(inner)).at(-1);
}

/** The element's children up to the end of `marker`, and those after it. */
function split(outer: Element, marker: Element): [Child[], Child[]] {
  const holder = lineage(marker).find(({ parent }) => parent === outer) ?? marker;
  const at = outer.children.indexOf(holder);
  const [before, after] = holder === marker ? [[marker], []] : split(holder, marker);
  return [
    [...outer.children.slice(0, at), ...before],
    [{ ...holder, children: after }, ...outer.children.slice(at + 1)],
  ];
}

/**
 * Word writes an item as a paragraph that opens with its bullet or number. This gives its place and the rest of it.
 * A label that no list can show, such as "2.1" or "Step 1", stays in the text. `seen` keeps the last item at each depth.
 */
export function wordItemOf(paragraph: Element, seen: Map<number, Place>): { place: Place; rest: Child[] } | undefined {
  const { style } = paragraph;
  const marker = paragraph.name === "p" && markerOf(paragraph);
  if (!marker) return;
  const level = /level(\d)/.exec(style["mso-list"] ?? "")?.[1];
  const indent = style["margin-left"] ?? style.margin?.split(/\s+/)[3];
  const nesting = lineage(paragraph).filter(({ name }) => name === "li").length;
  const depth = Number(level) || nesting || Math.round((pixelsIn(indent) ?? 48) / 24) / 2;
  const [label, rest] = split(paragraph, marker);
  const number = numberIn(label.map(plainText).join(""), seen.get(depth));
  if (!number) {
    marker.children.push(" ");
    return;
  }
  const place = { depth, ...number };
  seen.set(depth, place);
  return { place, rest };
}
