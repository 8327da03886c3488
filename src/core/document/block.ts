import { sentencesOf } from "../text/sentence.ts";
import { type DocNode, inlineText, isTextblock, OBJECT, textOf } from "./node.ts";

/** One paragraph, heading, list item or table cell, as plain text. */
export interface Block {
  id: string;
  /** Only `prose` counts toward a document's level. */
  kind: "prose" | "heading" | "item" | "cell" | "reference";
  text: string;
  /** Inline code, which a rewrite must leave as it is. */
  verbatim: string[];
  /** Fields, formulas and words with raised or lowered parts. Moving one would lose what it is, so a rewrite may not. */
  pinned: string[];
  /** What the user has locked, sentence by sentence. */
  locked: string[];
}

const CONTAINERS: Record<string, Block["kind"]> = {
  listItem: "item",
  tableCell: "cell",
  tableHeader: "cell",
  note: "item",
};
const REFERENCES = /^(?:\d+\.?\s*)?(?:references|bibliography|works cited|sources|further reading):?$/i;
const CITATION = /^(?:\[\d+\] )?\p{Lu}[\p{L}'’-]+, \p{Lu}\.[^()]{0,200}\((?:1[5-9]|20)\d\d[a-z]?\)\./u;

function pinnedIn({ content = [] }: DocNode): string[] {
  return content.flatMap((node, i) => {
    const before = /[\p{L}\p{N}]{0,30}$/u.exec(content[i - 1]?.text?.slice(-30) ?? "")?.[0];
    const special = node.marks?.some(({ type }) => type === "field" || type.endsWith("script"));
    return special && node.text?.trim() ? before + node.text : inlineText(node) === OBJECT ? OBJECT : [];
  });
}

function lockedIn({ content = [] }: DocNode): string[] {
  const isLocked = (node: DocNode): boolean => !!node.marks?.some(({ type }) => type === "locked");
  if (!content.some(isLocked)) return [];
  const stretches = content.map((node) => (isLocked(node) ? inlineText(node) : OBJECT)).join("");
  return stretches.split(OBJECT).flatMap(sentencesOf);
}

/** The document's blocks that hold text, in reading order. */
export function blocksOf(doc: DocNode): Block[] {
  const blocks: Block[] = [];
  let inReferences = false;
  const visit = (node: DocNode, within: Block["kind"]): void => {
    if (!isTextblock(node)) {
      for (const child of node.content ?? []) visit(child, CONTAINERS[node.type] ?? within);
      return;
    }
    const text = textOf(node);
    if (!text.trim()) return;
    const opensReferences = within === "prose" && REFERENCES.test(text.trim());
    const heading = node.type === "heading" || opensReferences;
    if (heading) inReferences = opensReferences;
    const kind = heading ? "heading" : inReferences || CITATION.test(text) ? "reference" : within;
    const code = (node.content ?? []).filter((inline) => inline.marks?.some((mark) => mark.type === "code"));
    const id = String(node.attrs?.id);
    blocks.push({ id, kind, text, verbatim: code.map(inlineText), pinned: pinnedIn(node), locked: lockedIn(node) });
  };
  visit(doc, "prose");
  return blocks;
}

/** The opening heading, if there is one. */
export const topicOf = ([first]: Block[]): string =>
  first?.kind === "heading" ? first.text.replaceAll(OBJECT, "").trim() : "";

const LONGEST_TITLE = 60;

/** The first block, cut at a word if it is long. */
export function titleOf(blocks: Block[]): string {
  const first =
    blocks
      .map(({ text }) => text.replaceAll(OBJECT, "").trim())
      .find(Boolean)
      ?.split("\n")[0] ?? "Untitled";
  return first.length <= LONGEST_TITLE ? first : `${first.slice(0, LONGEST_TITLE).replace(/\s+\S*$/, "")}…`;
}
