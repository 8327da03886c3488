/** Running headers, footers and page numbers. */
import { type Box, bandsOf, centreOf, middleOf, widthOf } from "./box.ts";
import type { Page, Row, Word } from "./page.ts";
import { isFinished, partsOf, rowsOf, sizeOf, startsSmall } from "./row.ts";

const NUMBER =
  /^[-–—[(|\s]*(?:(?:page|p\.) ?)?(?:\d{1,3}|(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))(?: ?(?:of|\/) ?\d+)?[-–—\])|\s]*$/i;
const NAMED_NUMBER = /\bpage \d+(?: of \d+)?$|^page \d+ ?(?:of \d|[|·•–—-])|[|·•] \d{1,3}$|^\d{1,3} [|·•]|\bP a g e\b/i;
const MOST_ROWS = 3;

/** One of the outermost rows of a page. */
interface Candidate {
  page: Page;
  row: Row;
  words: Word[];
  /** From the edge of the page to the baseline, as a part of its height. */
  depth: number;
  atTop: boolean;
  /** The clear space on its inner side, in ems, and the size of the text beyond that. */
  gap: number;
  nextSize: number;
}

function edgesOf(page: Page): Candidate[][] {
  const bands = bandsOf(page.words);
  return [bands, bands.toReversed()].map((inwards, side) =>
    inwards.slice(0, MOST_ROWS).flatMap((band, i) => {
      const [row, next] = [rowsOf(band.items)[0], inwards[i + 1]];
      const depth = side ? 1 - row.baseline / page.height : row.baseline / page.height;
      const gap = next ? Math.max(next.top - band.bottom, band.top - next.bottom) / row.size : Infinity;
      const candidate = { page, row, words: band.items, depth, atTop: !side, gap, nextSize: sizeOf(next?.items ?? []) };
      return depth < 0.22 && band.bottom - band.top < 2.2 * row.size ? candidate : [];
    }),
  );
}

const placeOf = ({ atTop, depth, page }: Candidate, shift = 0): string =>
  `${atTop} ${Math.round((depth * page.height) / (page.scanned ? 20 : 3)) + shift}`;

/** What a row has in common with its like on other pages: its words, with or without a number that follows the page's. */
function signsOf({ row, page }: Candidate, size: number): string[] {
  const offset = (digits: string): string => `#${Number(digits) - page.number}`;
  const heads = row.size > 1.05 * size || row.words.every((word) => word.bold);
  const numbered = heads
    ? []
    : Array.from(row.text.matchAll(/\d+/g), (match) => row.text.replace(/\d+/g, "") + offset(match[0]));
  const parts = partsOf(row, 2);
  const apart = [parts[0], parts[parts.length - 1]].filter((part) => /^\d+$/.test(part.text) && parts.length <= 3);
  return [row.text, ...numbered, ...apart.map((part) => offset(part.text))];
}

/** Whether a row looks like a header or footer, where no other page can show that it is one. */
function looksRunning({ row, page, depth, gap, nextSize, atTop }: Candidate, size: number): boolean {
  const parts = partsOf(row, 2);
  const worded = /^[\d*†‡]+ ?\p{L}|_{3}/u.test(row.text) || (startsSmall(row) && !/^(?:https?:|www\.)/.test(row.text));
  if (depth > 0.12 || gap < 1 || !nextSize || worded || row.size > 1.02 * size) return false;
  if (row.size < 0.93 * size) return depth < 0.095 || (atTop && !isFinished(row));
  if (depth > 0.095 || isFinished(row) || parts.some((part) => widthOf(part) > 0.6 * page.width)) return false;
  if (atTop && nextSize > 1.15 * size) return true;
  if (page.scanned || row.words.every((word) => word.bold)) return false;
  return (
    depth < 0.065 || parts.some((part) => NUMBER.test(part.text)) || centreOf(row) > (atTop ? 0.6 : 0.45) * page.width
  );
}

/** Logos: pictures in the same place in the margin of several pages. */
function withoutLogos(pages: Page[]): Page[] {
  const spot = (box: Box): string => [box.left, box.top, box.right, box.bottom].map(Math.round).join();
  const repeats = Map.groupBy(
    pages.flatMap((page) => page.figures),
    spot,
  );
  return pages.map((page) => ({
    ...page,
    figures: page.figures.filter(
      (figure) => repeats.get(spot(figure))?.length === 1 || Math.abs(middleOf(figure) / page.height - 0.5) < 0.39,
    ),
  }));
}

/** `size` is that of the body text. `guessed` has what was left out on its looks alone. */
export function withoutFurniture(pages: Page[], size: number): { pages: Page[]; guessed: string[] } {
  const edges = pages.flatMap(edgesOf);
  const seen = new Map<string, Set<Page>>();
  const see = (key: string, page: Page): unknown => seen.set(key, (seen.get(key) ?? new Set()).add(page));
  const count = (candidate: Candidate, sign: string): number =>
    Math.max(0, ...[-1, 0, 1].map((shift) => seen.get(`${placeOf(candidate, shift)} ${sign}`)?.size ?? 0));
  for (const one of edges.flat())
    for (const sign of signsOf(one, size)) for (const shift of [0, 1]) see(`${placeOf(one, shift)} ${sign}`, one.page);

  const isSure = (one: Candidate): boolean => {
    const { row, depth, words } = one;
    if (depth < 0.15 && words.every((word) => word.artifact) && one.page.words.some((word) => !word.artifact))
      return true;
    if (row.size > (depth < 0.07 ? 1.6 : 1.25) * size) return false;
    const named = NAMED_NUMBER.test(row.text) || (!one.atTop && one.gap > 1 && /\p{L} [–—-] \d{1,3}$/u.test(row.text));
    if (NUMBER.test(row.text) || (depth < 0.12 && named && !startsSmall(row))) return true;
    // A footnote such as "1 Ibid." comes back too, and so may a line of the text.
    if (/^\d+ ?\p{L}.*\.$/u.test(row.text) && partsOf(row, 2).length === 1) return false;
    const needed = depth < 0.1 ? 2 : Math.max(2, pages.length / 4);
    return depth < 0.16 && signsOf(one, size).some((sign) => count(one, sign) >= needed);
  };
  const dropped = new Set<Word>();
  const guessed = new Set<string>();
  const found = edges.map((edge) => {
    const doubt = edge.findIndex((one) => !isSure(one));
    const sure = doubt < 0 ? edge : edge.slice(0, doubt);
    const last = sure.findIndex(
      (one, i) =>
        (one.gap > 0.9 || one.depth < 0.06 || one.row.size < 0.9 * one.nextSize) &&
        (!sure[i + 1] || sure[i + 1].depth > 0.09),
    );
    const rows = sure.slice(0, last + 1);
    for (const one of rows) see(`${placeOf(one)} running ${one.row.size}`, one.page);
    return rows;
  });
  for (const [i, rows] of found.entries()) {
    const next = edges[i][rows.length];
    // A header that names the chapter changes, but keeps its place.
    const inPlace =
      next &&
      next.gap > 1.2 &&
      !rows.length &&
      count(next, `running ${next.row.size}`) >= Math.max(2, pages.length / 2);
    const looks = next && (pages.length <= 2 || next.depth < 0.06) && looksRunning(next, size);
    if (inPlace || looks) guessed.add(next.row.text);
    for (const { words } of inPlace || looks ? [...rows, next] : rows) for (const word of words) dropped.add(word);
  }
  const bare = pages.map((page) => ({ ...page, words: page.words.filter((word) => !dropped.has(word)) }));
  // Pages that are all alike have lost their text, not their headers.
  return bare.some((page) => page.words.length)
    ? { pages: withoutLogos(bare), guessed: [...guessed] }
    : { pages, guessed: [] };
}
