import type { Contents } from "../../../core/document/contents.ts";
import { checkSize } from "../../../core/document/limits.ts";
import { contentsOf } from "./converter.ts";
import { applyStyles } from "./style.ts";
import { parseTree } from "./tree.ts";

/** Reads the HTML on a clipboard. All that can be seen is kept, since the user chose what to copy. */
export function readPasted(html: string): Contents {
  checkSize(html.length);
  // Windows puts a header of offsets before the HTML.
  const root = parseTree(html.replace(/^Version:[\d.]+\s+StartHTML:[^<]*/, ""));
  applyStyles(root);
  return contentsOf(root);
}
