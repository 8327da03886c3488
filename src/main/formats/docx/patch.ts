import { diffArrays } from "diff";
import { shifted } from "../../../core/text/span.ts";
import { ancestors, child, descendants, type Element } from "../xml.ts";
import { type Comment, Comments, namespaceOf } from "./comments.ts";
import { tagOf } from "./draft.ts";
import type { LooseField } from "./field.ts";
import { piecesOf } from "./insertion.ts";
import { Package } from "./package.ts";
import { Paragraphs } from "./paragraphs.ts";
import { Pen, runProperties, type Signature } from "./pen.ts";
import { readPackage, type Source } from "./read.ts";
import { propertiesOf, Runs } from "./runs.ts";
import { plainWords, Wording } from "./wording.ts";

export interface FinalBlock {
  id: string;
  text: string;
  /** Their spans are into `text`. */
  comments?: Comment[];
}

/** A block that stays where it was, and those deleted and added before the next such block. The first passage has none. */
interface Passage {
  kept?: { source: Source; block: FinalBlock };
  deleted: Source[];
  added: FinalBlock[];
}

/** A block that has moved is deleted in one place and added in another. */
function passagesOf(sources: Map<string, Source>, blocks: FinalBlock[]): Passage[] {
  const present = new Set(blocks.map(({ id }) => id));
  const [before, after] = [
    [...sources.keys()].filter((id) => present.has(id)),
    [...present].filter((id) => sources.has(id)),
  ];
  const staying = new Set(
    diffArrays(before, after).flatMap(({ added, removed, value }) => (added || removed ? [] : value)),
  );
  const opening: Passage = { deleted: [], added: [] };
  const byId = new Map<string, Passage>();
  let passage = opening;
  for (const block of blocks) {
    const source = staying.delete(block.id) && sources.get(block.id);
    if (source) {
      passage = { kept: { source, block }, deleted: [], added: [] };
      byId.set(block.id, passage);
    } else passage.added.push(block);
  }
  passage = opening;
  for (const [id, source] of sources) {
    passage = byId.get(id) ?? passage;
    if (!byId.has(id) && source.text) passage.deleted.push(source);
  }
  return [opening, ...byId.values()];
}

/**
 * Word has no comments inside a text box, and LibreOffice cannot open a file with one inside a note. So they go on the box's
 * anchor or the note's mark, which this finds.
 */
function hostOf(paragraph: Element, references: Map<string, Element>): Element | undefined {
  const around = ancestors(paragraph);
  const note = around.find(({ name }) => name === "w:footnote" || name === "w:endnote");
  return note
    ? references.get(`${note.name}Reference ${note.attrs["w:id"]}`)
    : around.findLast(({ parent }) => parent?.name === "w:r");
}

/** Gives the copy of a text box that is meant for older programs the same changes. */
function mirrorBoxes(paragraph: Element, pen: Pen): void {
  for (const choice of ancestors(paragraph).filter(({ name }) => name === "mc:Choice")) {
    const [boxes, copies] = [choice, child(choice.parent, "mc:Fallback")].map((branch) =>
      descendants(branch, "w:txbxContent"),
    );
    if (boxes.length !== copies.length) continue;
    for (const [i, box] of boxes.entries())
      if (pen.draft.touches(box)) pen.draft.replace(copies[i], () => pen.renumbered(pen.draft.whole(box)));
  }
}

/**
 * A Word file with its text changed to `blocks`: all the blocks that hold text, in order, with the ids that `readDocx` gave.
 * One with another id is a new paragraph after the one before it, and one that is absent is deleted. Only the words that
 * differ change, and objects are never lost. Comments are added only with tracked changes. With no change, `bytes` come back.
 */
export function patchDocx(bytes: Uint8Array, blocks: FinalBlock[], signature: Signature): Uint8Array {
  const file = new Package(bytes);
  const { sources } = readPackage(file);
  const pen = new Pen(file, signature);
  const [runs, paragraphs, comments] = [new Runs(pen), new Paragraphs(pen), new Comments(pen)];

  const references = new Map(
    descendants(file.main.root, "w:footnoteReference", "w:endnoteReference").map((mark) => [
      `${mark.name} ${mark.attrs["w:id"]}`,
      mark,
    ]),
  );

  function anchorsFor({ text, comments: all = [] }: FinalBlock, source?: Source, skip = 0) {
    const wanted = pen.tracked ? all.map(({ message, span }) => ({ message, span: span && shifted(span, -skip) })) : [];
    const anchors = comments.add(wanted, text.length - skip);
    const host = source && wanted.length > 0 && hostOf(source.paragraph, references);
    if (!host) return anchors;
    runs.insert(
      { element: host },
      Infinity,
      anchors.flatMap(({ pieces }) => pieces),
    );
    return [];
  }

  function rewrite(source: Source, block: FinalBlock, loose: LooseField[]): void {
    if (block.text === source.text && !block.comments?.length) return;
    const skip = block.text.startsWith(source.number) ? source.number.length : 0;
    const [text, anchors] = [block.text.slice(skip), anchorsFor(block, source, skip)];
    if (source.text) new Wording(source, pen, runs).change(text, anchors, loose);
    else {
      const pieces = piecesOf(text, runProperties(child(source.paragraph, "w:pPr")), anchors, loose);
      pen.draft.add("last", source.paragraph, pen.write(pieces));
    }
  }

  for (const { kept, deleted, added } of passagesOf(sources, blocks)) {
    const loose: LooseField[] = [];
    for (const source of deleted) {
      new Wording(source, pen, runs).clear(loose);
      paragraphs.remove(source);
    }
    if (kept) rewrite(kept.source, kept.block, loose);
    const model = kept && !kept.source.heading ? plainWords(kept.source.atoms) : undefined;
    const contents = added.map((block) =>
      piecesOf(block.text, propertiesOf(model), anchorsFor(block, kept?.source), loose),
    );
    if (kept) paragraphs.addAfter(kept.source, contents);
    else paragraphs.addFirst(child(file.main.root, "w:body") ?? file.main.root, contents);
  }
  for (const { paragraph } of sources.values()) if (pen.draft.touches(paragraph)) mirrorBoxes(paragraph, pen);

  const changed = comments.save(file);
  for (const { path, root } of file.parts.filter((part) => pen.draft.touches(part.root))) {
    // What we write uses the prefix "w", which the file need not have.
    const declares = !root.name.startsWith("w:") || tagOf(root).open.includes("xmlns:w=");
    const xml = pen.draft
      .print(root)
      .replace(/^<[^\s>]+/, (tag) => (declares ? tag : `${tag} xmlns:w="${namespaceOf(file)}"`));
    changed.set(path, root.source.slice(0, root.start) + xml + root.source.slice(root.end));
  }
  return changed.size ? file.zip(changed) : bytes;
}
