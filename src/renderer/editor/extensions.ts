import { Extension, Node } from "@tiptap/core";
import { TableKit } from "@tiptap/extension-table";
import { UniqueID } from "@tiptap/extension-unique-id";
import { Slice } from "@tiptap/pm/model";
import { Plugin } from "@tiptap/pm/state";
import { StarterKit } from "@tiptap/starter-kit";
import { checkLength } from "../../core/document/limits.ts";
import { mapTextblocks } from "../../core/document/node.ts";
import { parsePlain } from "../../core/document/plain.ts";

/** A picture, footnote mark or scrap of HTML from a Markdown file. It is shown as a label, never loaded, and saved as it came. */
const InlineObject = Node.create({
  name: "object",
  group: "inline",
  inline: true,
  atom: true,
  addAttributes: () => ({ markdown: { default: "" }, label: { default: "" } }),
  parseHTML: () => [{ tag: "span.object" }],
  renderHTML: ({ node, HTMLAttributes }) => ["span", { ...HTMLAttributes, class: "object" }, node.attrs.label],
});

/** Pasted plain text is read as a text file is, so that lines copied from a PDF become paragraphs again. */
const PlainPaste = Extension.create({
  name: "plainPaste",
  addProseMirrorPlugins: () => [
    new Plugin({
      props: {
        clipboardTextParser(text, _context, _plain, { state: { schema } }) {
          checkLength(text);
          const doc = mapTextblocks(parsePlain(text).doc, (block) => ({
            ...block,
            attrs: { ...block.attrs, id: null },
          }));
          const pasted = /[\r\n]/.test(text.trim())
            ? schema.nodeFromJSON(doc)
            : schema.node("doc", null, schema.node("paragraph", null, schema.text(text.replace(/[\r\n]+/g, " "))));
          const isOpen = (edge: typeof pasted | null): number => Number(edge?.type.name === "paragraph");
          return new Slice(pasted.content, isOpen(pasted.firstChild), isOpen(pasted.lastChild));
        },
      },
    }),
  ],
});

export const extensions = [
  StarterKit.configure({ link: { openOnClick: false, autolink: false }, trailingNode: false }),
  TableKit,
  InlineObject,
  PlainPaste,
  UniqueID.configure({ types: ["paragraph", "heading"] }),
];
