import { titleOf } from "../document/block.ts";
import type { Contents } from "../document/contents.ts";
import { type DocNode, isTextblock } from "../document/node.ts";
import { endsSentence } from "../document/wrap.ts";
import { heading, type Section, shortTitle, smallPrint, table, wordedBlocks } from "./printout.ts";

export interface BankWord {
  word: string;
  definition: string;
  /** False if the teacher should check the definition. */
  sure?: boolean;
}

export const doubtAbout = ({ word, definition }: BankWord): string => `Does “${word}” mean “${definition}” here?`;

/** What all the handouts of one text have in common. */
export interface Source {
  title: string;
  /** Where the text comes from. May be empty. */
  credit: string;
  original: Contents;
}

const folded = (text: string): string => text.trim().replace(/\s+/g, " ").toLowerCase();

/**
 * The title's heading, which has the id of the original's first block if that block is the title.
 * There is none where the title is only the text's own first words.
 */
export function titleHeading({ title, original }: Source): DocNode | undefined {
  const [first] = wordedBlocks(original.doc);
  const whole = first && folded(first.text) === folded(title);
  if (!whole && !(first && titleOf([first]) === title)) return title.trim() ? heading(1, title) : undefined;
  const node = original.doc.content?.find((block) => isTextblock(block) && block.attrs?.id === first.id);
  if (!node || (node.type === "paragraph" && (!whole || endsSentence(first.text)))) return undefined;
  return { ...node, type: "heading", attrs: { ...node.attrs, level: 1 } };
}

/** Frames a text's blocks for a pupil. `arrange` gets all the blocks but the title, and gives the words for the word bank. */
export function handout(
  source: Source,
  doc: DocNode,
  arrange: (blocks: DocNode[]) => { body: DocNode[]; bank: BankWord[]; after?: DocNode[] },
  symbol = "",
): Section {
  const title = titleHeading(source);
  const id = title?.attrs?.id;
  const { body, bank, after = [] } = arrange((doc.content ?? []).filter((block) => !id || block.attrs?.id !== id));
  const credit = source.credit.trim().replace(/^(?!source\b)(?=.)/is, "Source: ");
  return {
    nodes: [
      { type: "nameLine", attrs: { symbol } },
      ...(title ? [title] : []),
      ...body,
      ...(bank.length ? [heading(2, "Word bank"), table(bank.map(({ word, definition }) => [word, definition]))] : []),
      ...after,
      ...(credit ? [smallPrint(credit)] : []),
    ],
    footer: `${symbol} ${shortTitle(source.title)}`.trim(),
  };
}
