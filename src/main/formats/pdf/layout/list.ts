import type { DocNode } from "../../../../core/document/node.ts";
import type { Marker } from "./marker.ts";
import type { Line } from "./page.ts";

/** A block, and for a paragraph its first line and any marker that this opened with. */
export interface Entry {
  node: DocNode;
  line?: Line;
  marker?: Marker;
}

interface List {
  items: DocNode[];
  reading: Marker["readings"][number];
  /** The first line of its last item, and where the text began there. */
  line: Line;
  left: number;
}

/** How far a position on a line lies to the right of a list's text, in ems. */
function depthIn(list: List, line: Line, left: number): number {
  const moved = line.column.left - list.line.column.left;
  return (left - list.left - (Math.abs(moved) > 5 * line.size ? moved : 0)) / line.size;
}

/** Gathers items into lists, nested by their indents. Every item keeps the number that it had. */
export function nestLists(entries: Entry[]): DocNode[] {
  const nodes: DocNode[] = [];
  let open: List[] = [];
  const inside = (): DocNode[] => open.at(-1)?.items.at(-1)?.content ?? nodes;
  for (const { node, line, marker } of entries) {
    if (!line || !marker) {
      const owner = open.findLastIndex(
        (list) => line && Math.abs(depthIn(list, line, line.left)) < 0.1 && line.size === list.line.size,
      );
      open = open.slice(0, owner + 1);
      inside().push(node);
      continue;
    }
    const { left } = marker.rest;
    const nextIn = ({ reading }: List) =>
      marker.readings.find(
        ({ type, value }) => type === reading.type && (type === "bullet" || value === reading.value + 1),
      );
    const at = open.findLastIndex(
      (list) => nextIn(list) && Math.abs(depthIn(list, line, left)) < (list.reading.value ? 1.2 : 0.6),
    );
    const reading = (open[at] && nextIn(open[at])) ?? marker.readings[0];
    const items = open[at]?.items ?? [];
    open = at < 0 ? open.filter((list) => depthIn(list, line, left) > 0.6) : open.slice(0, at);
    if (at < 0) {
      const attrs = { start: reading.value, ...(reading.type !== "1" && { type: reading.type }) };
      inside().push(
        reading.type === "bullet"
          ? { type: "bulletList", content: items }
          : { type: "orderedList", attrs, content: items },
      );
    }
    items.push({ type: "listItem", content: [node] });
    open.push({ items, reading, line, left });
  }
  return nodes;
}
