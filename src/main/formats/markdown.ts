import { mapTextblocks } from "../../core/document/node.ts";
import { withRewrites } from "../../core/document/rewrite.ts";
import { applyEdits, type Edit } from "../../core/text/diff.ts";
import type { Format } from "./format.ts";
import { readMarkdown } from "./markdown-reader.ts";
import { writeMarkdown } from "./markdown-writer.ts";

export const format: Format = {
  parse: readMarkdown,
  write: (doc) => writeMarkdown(doc.content ?? []),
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
