import type { DocNode } from "../../../core/document/node.ts";
import { type Child, childrenOf, type Element, findAll, names, plainText } from "./element.ts";
import { orEmpty } from "./flow.ts";
import { type Look, lookOf } from "./look.ts";

const GROUPS = names("thead tbody tfoot");
const STRUCTURE = names("table h1 h2 h3");
const LONGEST_CELL = 1000;
const WIDEST_SPAN = 63;

const isCell = ({ name }: Element): boolean => name === "td" || name === "th";
const cellsOf = (row: Element): Element[] => childrenOf(row).filter(isCell);

/** A table's own rows, with its footer last. */
const rowsOf = (table: Element): Element[] =>
  childrenOf(table)
    .sort((a, b) => Number(a.name === "tfoot") - Number(b.name === "tfoot"))
    .flatMap((child) => (GROUPS.has(child.name) ? rowsOf(child) : child.name === "tr" ? [child] : []));

/** The caption, and whatever else stands in a table outside its cells. Browsers show that above the table. */
const straysIn = (parent: Element): Child[] =>
  parent.children.flatMap((child) => {
    if (typeof child === "string") return [child];
    return GROUPS.has(child.name) || child.name === "tr" ? straysIn(child) : isCell(child) ? [] : [child];
  });

const isRuled = ({ attrs, style }: Element): boolean =>
  Number(attrs.border) > 0 ||
  Object.entries(style).some(([name, value]) => /^border/.test(name) && /solid/.test(`${value}`));

/** Whether a table only arranges a page, so that its text is ordinary prose. */
export function isLayout(table: Element): boolean {
  const rows = rowsOf(table).map(cellsOf);
  const cells = rows.flat();
  if (/presentation|none/.test(table.attrs.role ?? "") || cells.length < 2) return true;
  if (cells.some(({ name }) => name === "th") || isRuled(table) || isRuled(cells[0])) return false;
  return (
    rows.every((row) => row.length < 2) ||
    findAll(table, ({ name }) => STRUCTURE.has(name)).length > 0 ||
    cells.some((cell) => plainText(cell).length > LONGEST_CELL)
  );
}

export function tableOf(table: Element, look: Look, read: (children: Child[], look: Look) => DocNode[]): DocNode[] {
  const above = read(straysIn(table), look);
  const rows = rowsOf(table);
  let spanned = 0;
  const content = rows.flatMap((row, i) => {
    const cells = cellsOf(row).map((cell) => {
      const colspan = Math.min(Number.parseInt(cell.attrs.colspan ?? "", 10), WIDEST_SPAN);
      const rowspan = Math.min(
        cell.attrs.rowspan === "0" ? Infinity : Number.parseInt(cell.attrs.rowspan ?? "", 10),
        rows.length - i,
      );
      if (rowspan > 1) spanned = Math.max(spanned, i + rowspan);
      return {
        type: cell.name === "th" || row.parent?.name === "thead" ? "tableHeader" : "tableCell",
        attrs: { ...(colspan > 1 && { colspan }), ...(rowspan > 1 && { rowspan }) },
        content: orEmpty(read(cell.children, lookOf(cell, lookOf(row, look)))),
      };
    });
    return cells.length || i < spanned ? [{ type: "tableRow", content: cells }] : [];
  });
  return [...above, { type: "table", content }];
}
