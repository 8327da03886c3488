import { mapTextblocks } from "../document/node.ts";
import { type Source, titleHeading } from "./handout.ts";
import { wordedBlocks } from "./printout.ts";

/** Where a block stands on a handout. */
export interface Place {
  /** Its rank in reading order. */
  order: number;
  /** Only paragraphs of the running text have one. */
  number?: number;
  /** "Paragraph 3", "List after paragraph 3". */
  label: string;
}

const NAMES: Record<string, string> = {
  heading: "Heading",
  bulletList: "List",
  orderedList: "List",
  table: "Table",
  blockquote: "Quotation",
};

/** By block id. Places come from the original, so that every version has the same ones. */
export function placesOf(source: Source): Map<string, Place> {
  const { doc } = source.original;
  const titleId = titleHeading(source)?.attrs?.id;
  const prose = new Set(wordedBlocks(doc).flatMap(({ id, kind }) => (kind === "prose" ? id : [])));
  const places = new Map<string, Place>();
  let count = 0;
  for (const node of doc.content ?? []) {
    const { id, textAlign, label } = node.attrs ?? {};
    // A centred or right-aligned line is a caption or a byline.
    const running =
      node.type === "paragraph" && prose.has(String(id)) && textAlign !== "center" && textAlign !== "right";
    let place: Omit<Place, "order">;
    if (titleId && id === titleId) place = { label: "Title" };
    else if (running) place = { number: ++count, label: `Paragraph ${count}` };
    else if (node.type === "note") place = { label: `Note ${label}` };
    else place = { label: `${NAMES[node.type] ?? "Text"} ${count ? `after paragraph ${count}` : "at the start"}` };
    mapTextblocks(node, (block) => {
      places.set(String(block.attrs?.id), { ...place, order: places.size });
      return block;
    });
  }
  return places;
}
