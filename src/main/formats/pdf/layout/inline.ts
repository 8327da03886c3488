import { type DocNode, inlineNodes, type Mark, sameMark } from "../../../../core/document/node.ts";
import { runsOf } from "./box.ts";
import { seamOf } from "./hyphen.ts";
import type { Word } from "./page.ts";
import type { Paragraph } from "./paragraph.ts";
import { textIn } from "./row.ts";

const RAISED = Object.fromEntries([..."0123456789+-−–"].map((plain, i) => [plain, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻"[i]]));

function marksOf({ href, bold, italic, script }: Word): Mark[] {
  const types = [bold && "bold", italic && "italic", script].filter((type) => typeof type === "string");
  return [...(href ? [{ type: "link", attrs: { href } }] : []), ...types.map((type) => ({ type }))];
}

/** A power is written in raised figures, which stay a power where formatting is lost: 10³ is never 103. */
function asPower(word: Word, before?: Word): Word {
  const isPower =
    word.script === "superscript" &&
    !word.note &&
    /^[-−–+\d]+$/.test(word.text) &&
    /[\d⁰-⁻¹²³]$/.test(before?.text ?? "");
  return isPower ? { ...word, text: word.text.replace(/./g, (plain) => RAISED[plain]), script: undefined } : word;
}

/** The words of a paragraph in a row, with broken ones mended. A line that the writer began opens with a line feed. */
function wordsIn({ lines, breaks, marker }: Paragraph, vocabulary: Set<string>): Word[] {
  const words: Word[] = [];
  for (const [i, line] of lines.entries()) {
    const own = !i && marker ? marker.rest.words : line.words;
    const last = words.at(-1);
    const end = textIn(words.slice(-3)).split(" ").at(-1) ?? "";
    const seam = last && !breaks.has(line) ? seamOf(end, line.text.split(" ", 1)[0], vocabulary) : "";
    if (last && seam === "mend") words[words.length - 1] = { ...last, text: last.text.slice(0, -1) };
    if (breaks.has(line)) words.push({ ...own[0], text: "\n", spaced: false, note: undefined });
    for (const [k, word] of own.entries())
      words.push(k ? asPower(word, words.at(-1)) : { ...word, spaced: seam === " " });
  }
  return words;
}

/** `plain` leaves out the weight that a heading has anyway. */
export function inlineOf(paragraph: Paragraph, vocabulary: Set<string>, plain = false): DocNode[] {
  const parts: { text: string; marks: Mark[]; label?: string }[] = [];
  for (const word of wordsIn(paragraph, vocabulary)) {
    const marks = marksOf(plain ? { ...word, bold: false } : word);
    const shared = parts.at(-1)?.marks.filter((mark) => marks.some((other) => sameMark(mark, other))) ?? [];
    if (word.spaced && !word.note) parts.push({ text: " ", marks: shared });
    parts.push(word.note ? { text: "", marks: [], label: word.note.label } : { text: word.text, marks });
  }
  const alike = (a: Mark[], b: Mark[]): boolean => a.length === b.length && a.every((mark, i) => sameMark(mark, b[i]));
  return runsOf(parts, (part, before) => !!(part.label ?? before.label) || !alike(part.marks, before.marks)).flatMap(
    (run) =>
      run[0].label
        ? [{ type: "noteMark", attrs: { label: run[0].label } }]
        : inlineNodes(run.map(({ text }) => text).join(""), run[0].marks),
  );
}
