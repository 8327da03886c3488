import { around, type Box, centreOf, type Group, runsOf } from "./box.ts";
import { type Gutter, NARROWEST_GUTTER } from "./gutter.ts";
import type { Cell, Page, Row, Table, Word } from "./page.ts";
import { hasLetters, partsOf, rowsOf, startsSmall } from "./row.ts";

/** Text in columns `from` to `to`, end-exclusive. */
interface Entry extends Row {
  from: number;
  to: number;
}

/** Whether a band holds only the further lines of cells in the row above. */
function wraps(entries: Entry[], row: Entry[], tight: boolean): boolean {
  const below = entries.every((entry) => hasLetters(entry) && row.some(({ from }) => from === entry.from));
  const small = entries.every(startsSmall) && (tight || !row.every(startsSmall));
  return below && (entries.every(({ from }) => from > 0) || small || (tight && entries.some(startsSmall)));
}

/** A table with no lines between its cells, from its bands and the gutters that run through most of them. */
export function tableOf(bands: Group<Word>[], gutters: Gutter[], page: Page): Table {
  const edges = gutters.map(centreOf).sort((a, b) => a - b);
  const columnAt = (x: number): number => edges.filter((edge) => edge < x).length;
  const entriesOf = (band: Group<Word>): Entry[] =>
    rowsOf(band.items)
      .flatMap((row) => partsOf(row, NARROWEST_GUTTER))
      .map((part) => ({ ...part, from: columnAt(part.left), to: columnAt(part.right) + 1 }));
  const gap = (band: Box, above: Box): number => band.top - above.bottom;
  const widest = Math.max(...bands.slice(1).map((band, i) => gap(band, bands[i])));
  const rows = runsOf(
    bands.map((band) => ({ ...band, entries: entriesOf(band) })),
    (band, above, row) => {
      const { size } = band.entries[0];
      return (
        gap(band, above) > 0.8 * size || !wraps(band.entries, row[0].entries, gap(band, above) < widest - 0.15 * size)
      );
    },
  );
  const cellsOf = (entries: Entry[]): Cell[] => {
    const cells: Cell[] = [];
    for (let from = 0, to = 1; from <= edges.length; from = to++) {
      for (let at = from; at < to; at++)
        for (const entry of entries) if (entry.from === at) to = Math.max(to, entry.to);
      const own = entries.filter((entry) => entry.from >= from && entry.from < to);
      const column = { page, ...around(own) };
      cells.push({ pieces: own.map((entry) => ({ ...entry, kind: "line", column })), colspan: to - from, rowspan: 1 });
    }
    return cells;
  };
  return {
    ...around(bands),
    kind: "table",
    page: page.number,
    rows: rows.map((row) => cellsOf(row.flatMap((band) => band.entries))),
  };
}
