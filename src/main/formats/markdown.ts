import { type DocNode, mapTextblocks } from "../../core/document/node.ts";
import { withRewrites } from "../../core/document/rewrite.ts";
import { applyEdits, type Edit } from "../../core/text/diff.ts";
import type { Format } from "./format.ts";
import { readMarkdown } from "./markdown-reader.ts";
import { writeMarkdown } from "./markdown-writer.ts";

export const format: Format = {
  parse: readMarkdown,
  write({ doc, pictures }) {
    const embed = (node: DocNode): DocNode => {
      const picture = pictures.get(String(node.attrs?.picture));
      const url = picture && `data:${picture.type};base64,${Buffer.from(picture.bytes).toString("base64")}`;
      return url ? { ...node, attrs: { ...node.attrs, url } } : node;
    };
    return writeMarkdown(
      mapTextblocks(doc, (block) => ({ ...block, content: block.content?.map(embed) })).content ?? [],
    );
  },
  patch(source, texts) {
    const { doc, spans } = readMarkdown(source);
    const edits: Edit[] = [];
    mapTextblocks(withRewrites(doc, texts), (block) => {
      const id = String(block.attrs?.id);
      const span = texts.has(id) && spans.get(id);
      if (span)
        edits.push({
          ...span,
          text: writeMarkdown([{ ...block, type: "paragraph" }])
            .trimEnd()
            .replace(/(?<!\\)\|/g, "\\|"),
        });
      return block;
    });
    return applyEdits(source, edits);
  },
};
