import type { Row } from "./page.ts";
import { rowOf } from "./row.ts";

/** What opens a list item. */
export interface Marker {
  /** Each way to read it, the likelier first: "i." is the first roman number or the ninth letter. */
  readings: { type: "bullet" | "1" | "a" | "A" | "i" | "I"; value: number }[];
  /** Running text has nothing like it, where it may well have a dash or "12." at the start of a line. */
  sure: boolean;
  /** The line after it. */
  rest: Row;
}

const BULLET = /^[•◦▪▫■●○‣⁃∙➢➤►▶❖◆◇✓✔]$/;
const DASH = /^[-–*∗·]$/;
const ROMAN = ["", "x", "xx"].flatMap((tens) =>
  ",i,ii,iii,iv,v,vi,vii,viii,ix".split(",").map((units) => tens + units),
);

/** `tabbed` says that a wide gap follows, after which a bare number or Word's "o" is a marker too. */
export function readingsOf(text: string, tabbed: boolean): Marker["readings"] {
  if (BULLET.test(text) || DASH.test(text) || (tabbed && text === "o")) return [{ type: "bullet", value: 0 }];
  const label = /^\(?(\d{1,3}|[a-z]{1,6})\)$|^(\d{1,3}|[a-z]{1,6})\.$/i.exec(text)?.slice(1).join("");
  if (/^[1-9]\d?$/.test(text) && tabbed) return [{ type: "1", value: Number(text) }];
  if (!label) return [];
  if (/\d/.test(label)) return Number(label) ? [{ type: "1", value: Number(label) }] : [];
  const small = label.toLowerCase();
  const roman = { type: small === label ? "i" : "I", value: ROMAN.indexOf(small) } as const;
  const letter = { type: small === label ? "a" : "A", value: label[1] ? 0 : small.charCodeAt(0) - 96 } as const;
  return (small === "i" ? [roman, letter] : [letter, roman]).filter(({ value }) => value > 0);
}

export function markerOf(row: Row): Marker | undefined {
  const after = BULLET.test(row.words[0].text) ? 1 : row.words.findIndex((word, i) => i && word.spaced);
  if (after < 0 || after === row.words.length) return;
  const [head, rest] = [rowOf(row.words.slice(0, after)), row.words.slice(after)];
  const gaps = rest.slice(1, 4).map((word, i) => word.left - rest[i].right);
  const tabbed = rest[0].left - head.right > Math.max(0.45 * row.size, 1.4 * Math.min(row.size / 2, ...gaps));
  const readings = readingsOf(head.text, tabbed && /^\P{N}/u.test(rest[0].text));
  // "J. Smith" is a name, and "- 5" a number.
  const mistaken = !tabbed && (/^[F-Zp]\.$/.test(head.text) || (DASH.test(head.text) && /^\d/.test(rest[0].text)));
  return readings.length && !mistaken ? { readings, sure: BULLET.test(head.text), rest: rowOf(rest) } : undefined;
}
