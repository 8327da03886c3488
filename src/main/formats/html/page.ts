import type { Contents } from "../../../core/document/contents.ts";
import { checkSize } from "../../../core/document/limits.ts";
import { Problem } from "../../../core/problem.ts";
import { articleOf } from "./article.ts";
import { isFromSite } from "./clutter.ts";
import { contentsOf } from "./converter.ts";
import { findAll, plainText } from "./element.ts";
import { decodeMarkup } from "./encoding.ts";
import { applyStyles } from "./style.ts";
import { parseTree } from "./tree.ts";

const WAY_OUT = "Open it in a browser, then copy the text and paste it in.";
const TRIMMED = "Rungs kept this page's article and left out what surrounds it. If a part is missing, paste it in.";

/** A page saved from a web site gives its article, under its title. Any other HTML document arrives whole. */
export function readPage(bytes: Uint8Array): Contents {
  checkSize(bytes.length);
  const html = decodeMarkup(bytes);
  if (html.slice(0, 1024).includes("\0"))
    throw new Problem(`This file is named like a web page, but has binary data in it. ${WAY_OUT}`);
  const root = parseTree(html);
  const metas = new Map(
    findAll(root, "meta").map(({ attrs }) => [(attrs.name ?? attrs.property)?.toLowerCase(), attrs.content]),
  );
  const title = plainText(metas.get("og:title") ?? findAll(root, "title")[0] ?? "");
  const scripted = findAll(root, "script").length > 0;
  const written = /word \d|libreoffice|openoffice|rungs/i.test(metas.get("generator") ?? "");
  applyStyles(root);
  if (scripted && !plainText(root) && !findAll(root, "img").length)
    throw new Problem(`This page was saved without its text, which it loads from the internet. ${WAY_OUT}`);
  if (written || !isFromSite(root, scripted || metas.has("og:title"))) return contentsOf(root);
  const contents = contentsOf(articleOf(root, title));
  return { ...contents, notices: [TRIMMED, ...(contents.notices ?? [])] };
}
