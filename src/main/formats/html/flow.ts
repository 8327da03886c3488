import { type DocNode, type Mark, sameMark } from "../../../core/document/node.ts";
import { readable } from "../docx/symbols.ts";
import { type Look, marksOf } from "./look.ts";

/** Soft hyphens, zero-width spaces, control codes, and the character that stands for objects. */
const INVISIBLE = /[\u00AD\u200B\u2060\uFEFF\uFFFC]|[^\P{Cc}\s]/gu;

const sameMarks = (a: Mark[], b: Mark[] = []): boolean =>
  a.length === b.length && a.every((mark, i) => sameMark(mark, b[i]));

/** Gathers inline content into paragraphs. White space and line breaks count only between things that can be seen. */
export class Flow {
  readonly blocks: DocNode[] = [];
  #line?: DocNode[];
  #space?: Mark[];
  #breaks = 0;

  addText(source: string, look: Look): void {
    const marks = marksOf(look);
    // Underlined no-break spaces are a gap to fill in.
    const visible = readable(source, look.font)
      .replace(INVISIBLE, "")
      .replace(/\u00A0{3,}/g, (run) => (look.underline ? "_".repeat(run.length) : run));
    for (const [i, line] of (look.lines ? visible.split(/\r\n?|\n/) : [visible]).entries()) {
      if (i) this.addBreak();
      const text = line.replace(/\s+/g, " ");
      if (text.startsWith(" ")) this.#space ??= marks;
      if (!text.trim()) continue;
      this.#append(this.#open(look), text.trim(), marks);
      if (text.endsWith(" ")) this.#space = marks;
    }
  }

  addInline(node: DocNode, look: Look): void {
    this.#open(look).push(node);
  }

  /** Two in a row end the paragraph. */
  addBreak(): void {
    this.#breaks++;
  }

  /** Ends the paragraph, even if there are no blocks to add. */
  addBlocks(blocks: DocNode[] = []): void {
    this.#line = undefined;
    for (const block of blocks) this.blocks.push(block);
  }

  #open({ level, textAlign }: Look): DocNode[] {
    if (!this.#line || (this.#breaks > 1 && !level)) {
      this.#line = [];
      const attrs = { ...(level && { level }), ...(textAlign && { textAlign }) };
      this.blocks.push({ type: level ? "heading" : "paragraph", attrs, content: this.#line });
    } else if (this.#breaks) this.#line.push({ type: "hardBreak" });
    else if (this.#space) this.#append(this.#line, " ", this.#space);
    this.#space = undefined;
    this.#breaks = 0;
    return this.#line;
  }

  #append(line: DocNode[], text: string, marks: Mark[]): void {
    const last = line.at(-1);
    if (last?.text && sameMarks(marks, last.marks)) last.text += text;
    else line.push({ type: "text", text, ...(marks.length && { marks }) });
  }
}

export const orEmpty = (blocks: DocNode[]): DocNode[] =>
  blocks.length ? blocks : [{ type: "paragraph", content: [] }];
