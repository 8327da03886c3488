import { centreOf, runsOf } from "./box.ts";
import { type Block, isBold, type Paragraph } from "./paragraph.ts";
import { startsSmall } from "./row.ts";

const MOST_WORDS = { large: 25, other: 12 };
const DEEPEST = 4;

function isHeading({ lines, marker }: Paragraph, neighbours: (Block | undefined)[], size: number): boolean {
  const [first] = lines;
  const text = lines.map((line) => line.text).join(" ");
  const words = text.split(" ").length;
  const scale = first.size / size;
  if (lines.length > 3 || !/\p{L}{2}/u.test(text) || marker?.readings[0].type === "bullet") return false;
  if (scale >= 1.3) return words <= (/[.,]$/.test(text) ? 6 : MOST_WORDS.large);
  const [before, after] = neighbours.map((block) => (block?.kind === "paragraph" ? block : undefined));
  const listed =
    marker &&
    [before, after].some(
      (other) => other?.marker && other.lines[0].size === first.size && isBold(other.lines[0]) === isBold(first),
    );
  if (scale < 0.95 || listed || !neighbours[1] || /[.,;]["”’]?$|\.{4}/.test(text) || startsSmall(first)) return false;
  const bold = lines.every(isBold);
  // A byline or a date under a title is a little larger than the text too.
  const centred =
    first.left > first.column.left + 3 * size && Math.abs(centreOf(first) - centreOf(first.column)) < 2 * size;
  if (scale >= 1.12 && (bold || !centred)) return words <= MOST_WORDS.large;
  const capitals = /\p{Lu}{4}/u.test(text) && !/[\p{Ll}:]/u.test(text);
  // A scan shows no weight, so a few words that stand alone over a paragraph must do.
  const alone =
    first.column.page.scanned &&
    words <= 6 &&
    !marker &&
    !text.includes(":") &&
    !after?.marker &&
    Number(after?.lines.length) > 1;
  return (bold || capitals || !!alone) && words <= MOST_WORDS.other && !/^(?:fig(?:ure|\.)|table) \d/i.test(text);
}

/** The level of each paragraph that is a heading: the larger its letters, the higher. `size` is that of the body text. */
export function headingsOf(blocks: Block[], size: number): Map<Block, number> {
  const headings = blocks
    .filter(
      (block, i): block is Paragraph =>
        block.kind === "paragraph" && isHeading(block, [blocks[i - 1], blocks[i + 1]], size),
    )
    .sort((a, b) => b.lines[0].size - a.lines[0].size);
  const ranks = runsOf(
    headings,
    ({ lines: [line] }, _, [top]) => line.size < top.lines[0].size * (line.column.page.scanned ? 0.85 : 0.96),
  );
  return new Map(ranks.flatMap((rank, i) => rank.map((heading) => [heading, Math.min(i + 1, DEEPEST)])));
}
