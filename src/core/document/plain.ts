import { type DocNode, inlineNodes, type Parsed } from "./node.ts";
import { endsSentence, LONGEST_VERSE_LINE, wrapTest } from "./wrap.ts";

/** Characters of the source, each with its offset there. */
interface Run {
  text: string;
  offsets: number[];
}

interface Line extends Run {
  /** A heading's hashes, a bullet, or an item's number. */
  marker?: string;
  afterGap: boolean;
}

const MARKER = /^(#{1,6}|[-*•◦▪·]|\d{1,3}[.)])\s+(?=\S)/;
const LONGEST_HEADING = 12;

/** `text`, which starts at `start` in the source, with each stretch of white space as one space. */
function runOf(text: string, start: number): Run {
  const offsets: number[] = [];
  const squeezed = text.replace(/\s+|\S+/g, (part, at: number) => {
    const kept = part.trim() || " ";
    for (let i = 0; i < kept.length; i++) offsets.push(start + at + i);
    return kept;
  });
  return { text: squeezed, offsets };
}

function append(run: Run, next: Run, joint: string): void {
  if (joint) run.offsets.push(run.offsets[run.offsets.length - 1] + 1);
  for (const offset of next.offsets) run.offsets.push(offset);
  run.text += joint + next.text;
}

/** The lines as the writer meant them: those that only a margin broke are joined. */
function linesOf(source: string): Line[] {
  const rows = Array.from(source.matchAll(/([^\r\n]*)(?:\r\n|\r|\n|$)/g), ({ 1: row, index }) => ({
    text: row.trim(),
    start: index + row.length - row.trimStart().length,
    indented: /^(?:\t| {2})/.test(row),
  }));
  const carriesOn = wrapTest(rows.map((row) => row.text));
  const lines: Line[] = [];
  for (const [i, { text, start, indented }] of rows.entries()) {
    if (!text) continue;
    const above = rows[i - 1];
    const last = lines.at(-1);
    const marker = MARKER.exec(text);
    const wrapped = last && above.text && !last.marker?.startsWith("#") && carriesOn(above.text, text);
    const opens = marker
      ? last?.marker || endsSentence(above?.text ?? "")
      : indented && !above?.indented && !last?.marker;
    if (wrapped && !opens) {
      append(last, runOf(text, start), /\p{L}-$/u.test(above.text) ? "" : " ");
      continue;
    }
    const skip = marker?.[0].length ?? 0;
    lines.push({ ...runOf(text.slice(skip), start + skip), marker: marker?.[1], afterGap: !above?.text });
  }
  return lines;
}

const isShort = (line?: Line): boolean => !!line && !line.marker && line.text.length <= LONGEST_VERSE_LINE;

/** A short line with no full stop that stands over a sentence, a list or a stanza. */
function isHeading(lines: Line[], i: number): boolean {
  const [line, next] = [lines[i], lines[i + 1]];
  if (!next || line.marker || /[.!,;:…]["'”’)]*$|\?["'”’]$|^\p{Ll}/u.test(line.text.length > 200 ? "." : line.text))
    return false;
  if (line.text.split(" ").length > LONGEST_HEADING || (line.text.endsWith("?") && i > 0)) return false;
  if (isShort(lines[i - 1]) && !line.afterGap && !endsSentence(lines[i - 1].text)) return false;
  return !isShort(next) || (line.afterGap && next.afterGap && (i === 0 || endsSentence(next.text)));
}

/** Reads text as people type, paste or save it: hard-wrapped or not, with titles, bullets, numbered steps and verse. */
export function parsePlain(source: string): Parsed {
  const lines = linesOf(source);
  const content: DocNode[] = [];
  const offsets = new Map<string, number[]>();
  const block = (run: Run, type = "paragraph", attrs = {}): DocNode => {
    const id = `b${offsets.size + 1}`;
    offsets.set(id, run.offsets);
    return { type, attrs: { id, ...attrs }, content: inlineNodes(run.text) };
  };
  for (let i = 0; i < lines.length; i++) {
    const line = lines[i];
    if (line.marker?.startsWith("#") || isHeading(lines, i)) {
      content.push(block(line, "heading", { level: line.marker?.length ?? (i === 0 ? 1 : 2) }));
    } else if (line.marker) {
      const start = Number.parseInt(line.marker, 10);
      const type = Number.isNaN(start) ? "bulletList" : "orderedList";
      const last = content.at(-1);
      const continues =
        last?.type === type &&
        (type === "bulletList" || Number(last.attrs?.start) + Number(last.content?.length) === start);
      if (!continues) content.push({ type, ...(type === "orderedList" && { attrs: { start } }), content: [] });
      content.at(-1)?.content?.push({ type: "listItem", content: [block(line)] });
    } else {
      const stanza = isShort(line);
      while (stanza && isShort(lines[i + 1]) && !lines[i + 1].afterGap && !isHeading(lines, i + 1))
        append(line, lines[++i], "\n");
      content.push(block(line));
    }
  }
  if (!content.length) content.push(block({ text: "", offsets: [] }));
  return { doc: { type: "doc", content }, offsets };
}
