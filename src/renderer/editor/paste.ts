import { type Schema, Slice } from "@tiptap/pm/model";
import type { EditorProps } from "@tiptap/pm/view";
import { checkLength } from "../../core/document/limits.ts";
import { type DocNode, mapTextblocks } from "../../core/document/node.ts";
import { parsePlain } from "../../core/document/plain.ts";
import { engine } from "../engine.ts";

/** Its first and last paragraphs run into the text around them. */
function sliceOf(doc: DocNode, schema: Schema): Slice {
  const { content, firstChild, lastChild } = schema.nodeFromJSON(
    mapTextblocks(doc, (block) => ({ ...block, attrs: { ...block.attrs, id: null } })),
  );
  const [start, end] = [firstChild, lastChild].map((edge) => Number(edge?.type.name === "paragraph"));
  return new Slice(content, start, end);
}

const oneLine = (text: string): DocNode => ({
  type: "doc",
  content: [{ type: "paragraph", content: [{ type: "text", text: text.replace(/[\r\n]+/g, " ") }] }],
});

/** What is pasted is read as a file is: lines copied from a PDF become paragraphs again, and Word's lists become lists. */
export const pasting = (documentId: () => string): EditorProps => ({
  clipboardTextParser(text, _context, _plain, { state }) {
    checkLength(text);
    return sliceOf(/[\r\n]/.test(text.trim()) ? parsePlain(text).doc : oneLine(text), state.schema);
  },
  handleDOMEvents: {
    paste(view, event) {
      const [html, text] = ["text/html", "text/plain"].map((type) => event.clipboardData?.getData(type) ?? "");
      // The editor's own copies need no reading, and a few words keep the spaces around them.
      const isPhrase =
        text && !/[\r\n]/.test(text) && !/<(?:img|su[bp]|a|b|i|em|strong)\b|font-(?:weight|style)/i.test(html);
      if (!html || html.includes("data-pm-slice") || isPhrase) return false;
      event.preventDefault();
      checkLength(text);
      engine.readPasted({ documentId: documentId(), html }).then((doc) => {
        const slice = sliceOf(doc, view.state.schema);
        if (slice.size) view.dispatch(view.state.tr.replaceSelection(slice).scrollIntoView());
        else view.pasteText(text);
      });
      return true;
    },
  },
});
