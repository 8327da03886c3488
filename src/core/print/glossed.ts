import type { DocNode } from "../document/node.ts";
import { firstUses } from "./first-use.ts";
import { type BankWord, doubtAbout, handout, type Source } from "./handout.ts";
import { bold, heading, type Printout, paragraph, smallPrint } from "./printout.ts";

/** A list as lists of one item, so that a gloss can stand beside its own item. */
const piecesOf = (node: DocNode): DocNode[] =>
  node.type === "bulletList" || node.type === "orderedList"
    ? (node.content ?? []).map((item, i) => ({
        ...node,
        attrs: { ...node.attrs, start: Number(node.attrs?.start ?? 1) + i },
        content: [item],
      }))
    : [node];

const gloss = ({ word, definition }: BankWord): DocNode => smallPrint(bold(word), definition && `: ${definition}`);

/** The text as it is, with definitions in the margin. Words that only its title or notes use go in a word bank, and doubtful definitions on a last page. */
export function glossedOriginal(source: Source & { words: BankWord[] }): Printout {
  const section = handout(source, source.original.doc, (blocks) => {
    const { mark, unused } = firstUses(source.words, ["bold", "underline"]);
    const body = blocks.flatMap(piecesOf).map((block): DocNode => {
      if (block.type === "note") return block;
      const { node, found } = mark(block);
      const fullWidth = !found.length && (node.type === "heading" || node.type === "table");
      return fullWidth ? node : { type: "glossed", attrs: { glosses: found.map(gloss) }, content: [node] };
    });
    return { body, bank: [...unused] };
  });
  const doubts = source.words.filter(({ sure }) => sure === false).map((word) => paragraph(doubtAbout(word)));
  const sheet = {
    nodes: [heading(1, "Teacher’s sheet"), heading(2, "Glosses to check"), ...doubts],
    footer: "Teacher’s sheet",
  };
  return {
    title: source.title,
    sections: doubts.length ? [section, sheet] : [section],
    pictures: source.original.pictures,
  };
}
