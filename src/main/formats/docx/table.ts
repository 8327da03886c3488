import type { DocNode } from "../../../core/document/node.ts";
import { clamp } from "../../../core/numbers.ts";
import { child, descendants, type Element } from "../xml.ts";
import { cellNode, textblock } from "./flow.ts";
import { isOn, setting } from "./styles.ts";

const MOST_COLUMNS = 64;

interface Cell {
  content: DocNode[];
  colspan: number;
  rowspan: number;
}

const columns = (properties: Element | undefined, name: string): number =>
  clamp(Number(setting(properties, name)) || 0, 0, MOST_COLUMNS);

const continues = (properties: Element | undefined, name: string): boolean =>
  !!child(properties, name) && setting(properties, name) !== "restart";

/** Nothing if every row is deleted. `read` gives the blocks of a cell. */
export function readTable(table: Element, read: (cell: Element) => DocNode[]): DocNode | undefined {
  const rows: { header: boolean; cells: Cell[] }[] = [];
  let above: Cell[] = [];
  for (const row of descendants(table, "w:tr")) {
    const properties = child(row, "w:trPr");
    if (child(properties, "w:del")) continue;
    let column = columns(properties, "w:gridBefore");
    const cells: Cell[] = column ? [{ content: [textblock([])], colspan: column, rowspan: 1 }] : [];
    const byColumn: Cell[] = [];
    for (const element of descendants(row, "w:tc")) {
      const own = child(element, "w:tcPr");
      if (child(own, "w:cellDel")) continue;
      const colspan = columns(own, "w:gridSpan") || 1;
      if (continues(own, "w:hMerge") && cells.length) cells[cells.length - 1].colspan += colspan;
      else if (continues(own, "w:vMerge") && above[column]) {
        byColumn[column] = above[column];
        above[column].rowspan++;
      } else {
        byColumn[column] = { content: read(element), colspan, rowspan: 1 };
        cells.push(byColumn[column]);
      }
      column += colspan;
    }
    above = byColumn;
    if (column) rows.push({ header: isOn(child(properties, "w:tblHeader")), cells });
  }
  const content = rows.map(({ header, cells }) => ({
    type: "tableRow",
    content: cells.map((cell) => cellNode(cell.content, header, cell.colspan, cell.rowspan)),
  }));
  return content.length ? { type: "table", content } : undefined;
}
