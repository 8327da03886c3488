import { posix } from "node:path";
import { unescape as unescapePath } from "node:querystring";
import type { Contents } from "../../core/document/contents.ts";
import { Problem } from "../../core/problem.ts";
import { contentsOf } from "./html/converter.ts";
import { type Element, element, findAll, kindsOf, prune, wordsIn } from "./html/element.ts";
import { decodeMarkup } from "./html/encoding.ts";
import { applyStyles, parseSheet, type Sheet } from "./html/style.ts";
import { parseTree, Tally } from "./html/tree.ts";
import { isMenu, scales } from "./html/weight.ts";
import { DAMAGED, unzip } from "./zip.ts";

const LOCKED =
  "This e-book is locked with DRM (copy protection), so only its seller's app can open it. Ask the publisher for a copy without DRM.";
const FONT_OBFUSCATION = /idpf\.org\/2008\/embedding|ns\.adobe\.com\/pdf\/enc#RC/;
const FONT = /\.(?:[ot]tf|woff2?)$/i;
const SOUND_OR_FILM = /\.(?:mp[34]|m4[av]|ogg|webm)$/i;

/** Books that were made on Windows or a Mac get the case and the accents of their own names wrong. */
const keyOf = (path: string): string => path.normalize().toLowerCase();

/** The part that an address in the part `from` points to. */
function resolve(from: string, address = ""): string {
  const path = unescapePath(address.trim().split(/[#?]/)[0]);
  return path ? keyOf(posix.resolve("/", posix.dirname(from), path).slice(1)) : from;
}

/** XML elements by name, whatever their prefix. */
const tagged = (root: Element, tag: string): Element[] => findAll(root, ({ name }) => name.split(":").at(-1) === tag);

function isLocked(encryption: Element): boolean {
  return tagged(encryption, "encrypteddata").some(
    (data) =>
      !FONT_OBFUSCATION.test(tagged(data, "encryptionmethod")[0]?.attrs.algorithm ?? "") &&
      !FONT.test(tagged(data, "cipherreference")[0]?.attrs.uri ?? ""),
  );
}

/** Makes a chapter's ids and addresses hold for the whole book. */
function qualify(chapter: Element, path: string): void {
  const idOf = (part: string, id: string): string => `${part} ${unescapePath(id)}`;
  for (const { name, attrs } of findAll(chapter, () => true)) {
    if (attrs.id) attrs.id = idOf(path, attrs.id);
    if (attrs.name) attrs.name = idOf(path, attrs.name);
    const address = attrs.src ?? attrs["xlink:href"] ?? attrs.href;
    if (!address || /^\s*[a-z]+:/i.test(address)) continue;
    if (name === "a") attrs.href = `#${idOf(resolve(path, address), address.split("#")[1] ?? "")}`;
    else attrs.src = resolve(path, address);
  }
}

/** Reads an EPUB 2 or 3 book in the order of its spine, without its table of contents. */
export function readEpub(bytes: Uint8Array): Contents {
  const entries = Object.entries(unzip(bytes, (name) => !FONT.test(name) && !SOUND_OR_FILM.test(name)));
  const parts = new Map(entries.map(([name, part]) => [keyOf(name), part]));
  const textOf = (path: string): string => decodeMarkup(parts.get(path) ?? new Uint8Array());
  const tally = new Tally();
  const treeOf = (path: string): Element => parseTree(textOf(path), tally);
  if (isLocked(treeOf("meta-inf/encryption.xml"))) throw new Problem(LOCKED);

  const packagePath = resolve("", tagged(treeOf("meta-inf/container.xml"), "rootfile")[0]?.attrs["full-path"]);
  const book = treeOf(packagePath);
  const pathOf = ({ attrs }: Element): string => resolve(packagePath, attrs.href);
  const items = tagged(book, "item");
  const byId = new Map(items.map((item) => [item.attrs.id, item]));
  const spine = new Set(tagged(book, "itemref").flatMap(({ attrs }) => byId.get(attrs.idref) ?? []));
  const missing = [...spine].filter((item) => !parts.has(pathOf(item))).length;
  if (missing === spine.size) throw new Problem(DAMAGED);
  const contentsPages = tagged(book, "reference").flatMap((page) => (page.attrs.type === "toc" ? pathOf(page) : []));

  const sheets = new Map<string, Sheet>();
  const sheetAt = (path: string): Sheet => {
    const sheet = sheets.get(path) ?? parseSheet(textOf(path));
    sheets.set(path, sheet);
    return sheet;
  };

  function chapterOf(item: Element): Element[] {
    const path = pathOf(item);
    if (wordsIn(item.attrs.properties).includes("nav") || !parts.has(path)) return [];
    if (item.attrs["media-type"]?.startsWith("image/")) return [element("div", [element("img", [], { src: path })])];
    const chapter = treeOf(path);
    const links = findAll(chapter, ({ name, attrs }) => name === "link" && attrs.rel?.toLowerCase() === "stylesheet");
    applyStyles(
      chapter,
      links.map(({ attrs }) => sheetAt(resolve(path, attrs.href))),
    );
    // An EPUB 2 guide may point into a file that also holds the first chapter.
    if (contentsPages.includes(path) && isMenu(scales()(chapter))) return [];
    prune(chapter, (inner) => inner.name === "nav" && /\b(?:toc|landmarks|page-list)\b/.test(kindsOf(inner)));
    qualify(chapter, path);
    return [element("section", chapter.children)];
  }

  const unlisted = items.filter((item) => !spine.has(item) && item.attrs["media-type"]?.includes("html"));
  const root = element("", [...[...spine].flatMap(chapterOf), element("template", unlisted.flatMap(chapterOf))]);
  tally.check();
  const contents = contentsOf(root, (path) => parts.get(path));
  if (missing) contents.notices?.unshift(`This e-book lacks ${missing} of its ${spine.size} parts. Download it again.`);
  return contents;
}
