import type { DocNode } from "../../../core/document/node.ts";
import type { Element } from "./element.ts";
import { orEmpty } from "./flow.ts";

/** Where an item stands. Only the order of depths matters. A bullet has no number. */
export type Place = { depth: number; number?: number; type?: string };

/** The place of a list's next item. */
export type Counter = Place & { step: number };

const TYPES: [RegExp, string][] = [
  [/lower-(?:alpha|latin)/, "a"],
  [/upper-(?:alpha|latin)/, "A"],
  [/lower-roman/, "i"],
  [/upper-roman/, "I"],
  [/decimal/, "1"],
];

function typeOf({ attrs, style }: Element): string | undefined {
  const css = style["list-style-type"] ?? style["list-style"] ?? "";
  return TYPES.find(([name]) => name.test(css))?.[1] ?? /^[1aAiI]$/.exec(attrs.type ?? "")?.[0];
}

const integerIn = (text = ""): number | undefined => (/^\s*-?\d{1,9}\s*$/.test(text) ? Number(text) : undefined);

/** `outer` is for a list that stands directly in another, with no item between. */
export function counterOf(list: Element, outer?: Counter): Counter {
  const googleLevel = /\blst-kix_\w+-(\d)/.exec(list.attrs.class ?? "")?.[1];
  const depth = 1 + Number(googleLevel ?? outer?.depth ?? 0);
  if (list.name !== "ol") return { depth, step: 1 };
  const reversed = list.attrs.reversed !== undefined;
  const first = reversed ? list.children.filter((child) => typeof child !== "string").length : 1;
  return { depth, number: integerIn(list.attrs.start) ?? first, type: typeOf(list), step: reversed ? -1 : 1 };
}

/** Moves the counter on. */
export function placeOf(item: Element, counter: Counter = { depth: 1, step: 1 }): Place {
  const depth = integerIn(item.attrs["aria-level"] ?? item.attrs["data-aria-level"]) ?? counter.depth;
  if (counter.number === undefined) return { depth };
  const number = integerIn(item.attrs.value) ?? counter.number;
  counter.number = number + counter.step;
  return { depth, number, type: typeOf(item) ?? counter.type };
}

/** An item for `nestLists` to put in its list. A numbered heading stays a heading, and an empty bullet is nothing. */
export function itemOf(place: Place, blocks: DocNode[]): DocNode[] {
  const [first, ...rest] = orEmpty(blocks);
  if (place.number === undefined && first.type !== "paragraph" && !first.type.endsWith("List")) return blocks;
  if (place.number === undefined && !blocks.length) return [];
  if (first.type === "heading" && (place.type ?? "1") === "1")
    return [{ ...first, content: [{ type: "text", text: `${place.number}. ` }, ...(first.content ?? [])] }, ...rest];
  const opening = first.type === "paragraph" ? [] : orEmpty([]);
  return [{ type: "listItem", attrs: place, content: [...opening, first, ...rest] }];
}

const DEEPEST = 9;

/** Puts runs of items in lists. A list ends wherever its numbers would otherwise differ from the source's. */
export function nestLists(blocks: DocNode[]): DocNode[] {
  const nested: DocNode[] = [];
  let open: { last: Place; items: DocNode[] }[] = [];
  for (const block of blocks) {
    if (block.type !== "listItem") {
      nested.push(block);
      open = [];
      continue;
    }
    const place = block.attrs as Place;
    const { depth, number } = place;
    const type = place.type === "1" ? undefined : place.type;
    const beside = open.find(({ last }, i) => last.depth >= depth || i === DEEPEST);
    if (beside) open.length = open.indexOf(beside);
    const next = beside?.last.number === undefined ? undefined : beside.last.number + 1;
    const items = beside && next === number && beside.last.type === type ? beside.items : [];
    if (!items.length) {
      const list =
        number === undefined
          ? { type: "bulletList" }
          : { type: "orderedList", attrs: { start: number, ...(type && { type }) } };
      (open.at(-1)?.items.at(-1)?.content ?? nested).push({ ...list, content: items });
    }
    items.push({ type: "listItem", content: block.content });
    open.push({ last: { depth, number, type }, items });
  }
  return nested;
}
