import { Extension } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { Plugin, PluginKey } from "@tiptap/pm/state";
import { Decoration, DecorationSet } from "@tiptap/pm/view";
import type { ReadText } from "../../core/levels/assessment.ts";
import { cefrScoreOf } from "../../core/levels/level.ts";
import { type Cefr, cefrOf } from "../../core/levels/scale.ts";
import { cefrScoreFor } from "../../core/levels/target.ts";
import { type Audience, FEWEST_WORDS, markedIn } from "../../core/phrases/marked.ts";
import type { Phrase } from "../../core/phrases/phrase.ts";

export const marksKey = new PluginKey<DecorationSet>("marks");

/** True from a change of the text until the cursor is moved. */
export const typingKey = new PluginKey<boolean>("typing");

/** Levels and highlights are decorations: they follow edits, and never enter the document. */
export const Marks = Extension.create({
  name: "marks",
  addProseMirrorPlugins: () => [
    new Plugin({
      key: marksKey,
      state: {
        init: () => DecorationSet.empty,
        apply: (transaction, marks) => transaction.getMeta(marksKey) ?? marks.map(transaction.mapping, transaction.doc),
      },
      props: { decorations: (state) => marksKey.getState(state) },
    }),
    new Plugin({
      key: typingKey,
      state: {
        init: () => false,
        apply: ({ docChanged, selectionSet }, typing) => docChanged || (typing && !selectionSet),
      },
    }),
  ],
});

function badge(cefr: Cefr, hard: boolean): HTMLElement {
  const element = document.createElement("span");
  element.className = hard ? "sentence-level hard" : "sentence-level";
  element.dataset.level = cefr;
  element.title = `This sentence is at level ${cefr}`;
  return element;
}

/** The decorations of the block `node` at `position`. */
export function marksFor(
  node: Node,
  position: number,
  read: ReadText,
  phrases: Map<string, Phrase[]>,
  readers: Audience,
): Decoration[] {
  if (read.foreign || node.type.name === "heading" || read.counts.words < FEWEST_WORDS) return [];
  const paragraph = Decoration.node(position, position + node.nodeSize, {
    "data-level": cefrOf(cefrScoreOf(read.sample)),
  });
  const sentences = read.sentences.flatMap((sentence) => {
    const { start, end, text, reading } = sentence;
    if (reading.counts.words < FEWEST_WORDS) return [];
    const [from, to] = [position + 1 + start, position + 1 + end];
    const above = Math.round(reading.cefrScore - cefrScoreFor(readers.target));
    const cefr = cefrOf(reading.cefrScore);
    const highlights = markedIn(sentence, phrases.get(text) ?? [], readers).map((marked) => {
      const { highlight } = marked;
      const style = highlight.reason === "long clause" ? "long-clause" : highlight.strong ? "phrase strong" : "phrase";
      return Decoration.inline(from + highlight.start, from + highlight.end, { class: style }, marked);
    });
    return [
      ...(above > 0 ? [Decoration.inline(from, to, { class: above > 1 ? "much-harder" : "harder" })] : []),
      ...highlights,
      Decoration.widget(to, () => badge(cefr, above > 0), {
        key: `${cefr}${above > 0}`,
        side: 1,
        ignoreSelection: true,
      }),
    ];
  });
  return [paragraph, ...sentences];
}
