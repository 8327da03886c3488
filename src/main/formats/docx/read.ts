import type { Contents } from "../../../core/document/contents.ts";
import { type DocNode, textOf } from "../../../core/document/node.ts";
import { child, descendants, type Element } from "../xml.ts";
import { type Atom, type Group, groupsIn } from "./atom.ts";
import { chosen } from "./drawing.ts";
import { documentOf, type Entry, nest, textblock } from "./flow.ts";
import { Album, nodesOf } from "./inline.ts";
import { Notes } from "./notes.ts";
import { Numbering } from "./numbering.ts";
import { Package } from "./package.ts";
import { type Context, Scanner } from "./scanner.ts";
import { Styles } from "./styles.ts";
import { readTable } from "./table.ts";

/** Where a block's text came from. */
export interface Source {
  paragraph: Element;
  /** They begin in an earlier paragraph if a revision deletes the mark between the two. */
  atoms: Atom[];
  heading: boolean;
  /** A heading's automatic number and a space, which open the text but have no atoms. */
  number: string;
  text: string;
}

const EMBEDDED =
  "Part of this file is another document inside it, which was not read. Open the file in Word and save it again.";
const WRAPPERS = new Set(["w:sdt", "w:sdtContent", "w:customXml", "w:ins", "w:moveTo", "mc:AlternateContent"]);

/** The paragraphs, tables and so on of the body, a cell, a note or a text box. */
function blocksIn(
  parent: Element | undefined,
  groups: Group[],
  context: Context,
): { element: Element; groups: Group[] }[] {
  return (parent?.children ?? []).flatMap((element) => {
    if (!WRAPPERS.has(element.name)) return /^w:(?:p|tbl|altChunk)$/.test(element.name) ? { element, groups } : [];
    return blocksIn(
      element.name.startsWith("mc:") ? chosen(element) : element,
      groupsIn(element, groups, context.part),
      context,
    );
  });
}

function losesMark(paragraph: Element): boolean {
  const mark = child(child(paragraph, "w:pPr"), "w:rPr");
  return !!(child(mark, "w:del") ?? child(mark, "w:moveFrom"));
}

/** The contents, and the source of each block by id, in reading order. */
export function readPackage(file: Package): Contents & { sources: Map<string, Source> } {
  const styles = new Styles(file.related("styles")?.root);
  const numbering = new Numbering(file.related("numbering")?.root, styles);
  const main: Context = { file, part: file.main, styles, notes: new Notes(file), album: new Album() };
  const byNode = new Map<DocNode, Source>();
  const notices = new Set<string>();

  function entriesOf(parent: Element | undefined, context: Context, scanner = new Scanner(context)): Entry[] {
    const entries: Entry[] = [];
    const blocks = blocksIn(parent, [], context);
    let pending: ReturnType<Scanner["scan"]>[] = [];
    for (const [i, { element, groups }] of blocks.entries()) {
      if (element.name === "w:altChunk") notices.add(EMBEDDED);
      const table = element.name === "w:tbl" && readTable(element, (cell) => filled(cell, context, scanner));
      if (table) entries.push({ node: table });
      if (element.name !== "w:p") continue;
      const style = styles.paragraph(element);
      pending.push(scanner.scan(element, style, groups));
      if (losesMark(element) && blocks[i + 1]?.element.name === "w:p") continue;
      const atoms = pending.flatMap((scan) => scan.atoms);
      const content = nodesOf(atoms);
      const marker = content.length || !losesMark(element) ? numbering.next(style) : undefined;
      if (content.length) {
        const heading = !!style.level;
        const number = heading && marker?.label.trim() ? `${marker.label.replace(/\s+/g, " ").trim()} ` : "";
        const node = textblock(content, style.level, style.alignment, number);
        byNode.set(node, { paragraph: element, atoms, heading, number, text: textOf(node) });
        entries.push(heading ? { node } : { node, marker, quoted: style.quoted });
      }
      for (const box of pending.flatMap((scan) => scan.boxes))
        for (const entry of entriesOf(box, context)) entries.push(entry);
      pending = [];
    }
    return entries;
  }

  /** Empty paragraphs are only spacing, but a cell, a note or a document needs one to type in. */
  function filled(parent: Element | undefined, context: Context, scanner?: Scanner): DocNode[] {
    const blocks = nest(entriesOf(parent, context, scanner));
    if (blocks.length) return blocks;
    const [node, paragraph] = [textblock([]), child(parent, "w:p") ?? descendants(parent, "w:p")[0]];
    if (paragraph) byNode.set(node, { paragraph, atoms: [], heading: false, number: "", text: "" });
    return [node];
  }

  const body = filled(child(file.main.root, "w:body"), main);
  const notes = main.notes
    .marked()
    .map(({ note, label, part }) => ({ type: "note", attrs: { label }, content: filled(note, { ...main, part }) }));
  const sources = new Map<string, Source>();
  const doc = documentOf([...body, ...notes], (node, id) => {
    const source = byNode.get(node);
    if (source) sources.set(id, source);
  });
  return { doc, pictures: main.album.pictures, sources, ...(notices.size > 0 && { notices: [...notices] }) };
}

/**
 * Reads a Word file as it shows with all revisions accepted, without hidden text, headers, footers and comments. A text box
 * follows the paragraph that it is anchored in. Text that a program makes, such as a citation, has the mark "field".
 */
export function readDocx(bytes: Uint8Array): Contents {
  const { sources: _, ...contents } = readPackage(new Package(bytes));
  return contents;
}
