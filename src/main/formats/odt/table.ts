import type { DocNode } from "../../../core/document/node.ts";
import { clamp } from "../../../core/numbers.ts";
import { cellNode } from "../docx/flow.ts";
import { children, descendants, type Element } from "../xml.ts";

/** A table pasted from a spreadsheet may repeat an empty row or cell out to the edge of the sheet. */
const MOST_REPEATS = 32;

const count = ({ attrs }: Element, name: string, most = Infinity): number =>
  clamp(Number(attrs[`table:number-${name}`]) || 1, 1, most);

const repeated = (elements: Element[], name: string): Element[] =>
  elements.flatMap((element) => Array(count(element, name, MOST_REPEATS)).fill(element));

/** Nothing for a table with no rows. `read` gives the blocks of a cell. */
export function readTable(table: Element, read: (cell: Element) => DocNode[]): DocNode | undefined {
  const rows = repeated(descendants(table, "table:table-row"), "rows-repeated");
  const content = rows.map((row, i) => ({
    type: "tableRow",
    content: repeated(children(row, "table:table-cell"), "columns-repeated").map((cell) =>
      cellNode(
        read(cell),
        row.parent?.name === "table:table-header-rows",
        count(cell, "columns-spanned", 64),
        count(cell, "rows-spanned", rows.length - i),
      ),
    ),
  }));
  return content.length ? { type: "table", content } : undefined;
}
