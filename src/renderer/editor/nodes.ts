/** The nodes and marks of `Contents` that TipTap's own kits lack. */
import { Extension, Mark, Node } from "@tiptap/core";
import { engine } from "../engine.ts";

const sources = new Map<string, string>();

/** A picture's data address. Empty if the library does not have it. */
export async function loadPicture(name: string): Promise<string> {
  if (!sources.has(name)) sources.set(name, (await engine.picture(name)) ?? "");
  return sources.get(name) ?? "";
}

const inlineAtom = { group: "inline", inline: true, atom: true };

const attributes =
  (...names: string[]) =>
  () =>
    Object.fromEntries(names.map((name) => [name, { default: null }]));

/** Only pictures in the library are shown. No address from a text is ever loaded. */
const Picture = Node.create({
  name: "image",
  ...inlineAtom,
  addAttributes: attributes("picture", "alt", "width", "height"),
  parseHTML: () => [{ tag: "img[picture]" }],
  renderHTML: ({ node, HTMLAttributes }) => ["img", { ...HTMLAttributes, src: sources.get(node.attrs.picture) }],
  addNodeView:
    () =>
    ({ node: { attrs } }) => {
      const dom = Object.assign(document.createElement("img"), { alt: attrs.alt || "Picture" });
      for (const side of ["width", "height"] as const) if (attrs[side]) dom[side] = Math.round(attrs[side]);
      loadPicture(attrs.picture).then((source) => source && dom.setAttribute("src", source));
      return { dom };
    },
});

/** What cannot be shown, such as a formula. It stands as a label, and is saved as it came. */
const InlineObject = Node.create({
  name: "object",
  ...inlineAtom,
  addAttributes: attributes("markdown", "label"),
  parseHTML: () => [{ tag: "span.object" }],
  renderHTML: ({ node, HTMLAttributes }) => ["span", { ...HTMLAttributes, class: "object" }, String(node.attrs.label)],
});

const NoteMark = Node.create({
  name: "noteMark",
  ...inlineAtom,
  addAttributes: attributes("label"),
  parseHTML: () => [{ tag: "sup.note-mark", priority: 60 }],
  renderHTML: ({ node, HTMLAttributes }) => [
    "sup",
    { ...HTMLAttributes, class: "note-mark" },
    String(node.attrs.label),
  ],
});

const Note = Node.create({
  name: "note",
  group: "block",
  content: "block+",
  defining: true,
  addAttributes: attributes("label"),
  parseHTML: () => [{ tag: "div.note" }],
  renderHTML: ({ HTMLAttributes }) => ["div", { ...HTMLAttributes, class: "note" }, 0],
});

const classMark = (name: string, title: string) =>
  Mark.create({
    name,
    inclusive: false,
    parseHTML: () => [{ tag: `span.${name}` }],
    renderHTML: () => ["span", { class: name, title }, 0],
  });

const Alignment = Extension.create({
  name: "alignment",
  addGlobalAttributes: () => [
    {
      types: ["paragraph", "heading"],
      attributes: {
        textAlign: {
          default: null,
          parseHTML: (element) => element.style.textAlign || null,
          renderHTML: ({ textAlign }) =>
            /^(?:center|right|justify)$/.test(textAlign) ? { style: `text-align: ${textAlign}` } : {},
        },
      },
    },
  ],
});

export const nodes = [
  Picture,
  InlineObject,
  NoteMark,
  Note,
  Alignment,
  classMark("field", "Word fills this in, so Rungs leaves it as it is"),
  classMark("locked", "Locked: never rewritten"),
];
