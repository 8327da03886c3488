import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { blocksOf } from "../../core/document/block.ts";
import type { Contents } from "../../core/document/contents.ts";
import { EXTENSIONS, extensionOf, type Kind, kindNamed } from "../../core/document/kind.ts";
import { checkLength, checkSize } from "../../core/document/limits.ts";
import type { Parsed } from "../../core/document/node.ts";
import { Problem } from "../../core/problem.ts";
import type { Format } from "./format.ts";
import { signatureOf } from "./signature.ts";

/** A file or a pasted text, read. */
export interface Opened extends Contents, Parsed {
  kind: Kind;
  /** What the offsets point into: a text file's own text, or another file's blocks with blank lines between. */
  text: string;
  bytes?: Uint8Array;
}

/** Each reader is loaded on demand, so that no command waits for those that it does not use. */
export const TEXT_FORMATS = {
  txt: async (): Promise<Format> => (await import("./text.ts")).format,
  md: async (): Promise<Format> => (await import("./markdown.ts")).format,
};
export type TextKind = keyof typeof TEXT_FORMATS;
export const isText = (kind?: string): kind is TextKind => kind === "txt" || kind === "md";

const READERS: Record<Exclude<Kind, TextKind>, { name: string; read(bytes: Uint8Array): Promise<Contents> }> = {
  docx: { name: "a Word file", read: async (bytes) => (await import("./docx/read.ts")).readDocx(bytes) },
  odt: { name: "an OpenDocument text", read: async (bytes) => (await import("./odt/read.ts")).readOdt(bytes) },
  pdf: { name: "a PDF", read: async (bytes) => (await import("./pdf/read.ts")).readPdf(bytes) },
  epub: { name: "an EPUB book", read: async (bytes) => (await import("./epub.ts")).readEpub(bytes) },
  html: { name: "a web page", read: async (bytes) => (await import("./html/page.ts")).readPage(bytes) },
  photo: { name: "a picture", read: async (bytes) => (await import("./scan/read.ts")).readPhoto(bytes) },
};

export async function readBytes(path: string): Promise<Buffer> {
  checkSize((await stat(path)).size);
  return readFile(path);
}

export function decode(bytes: Uint8Array): string {
  checkSize(bytes.length);
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  if (text.includes("\0") || /^(?:%PDF-|\{\\rtf)/.test(text))
    throw new Problem(
      "This file does not hold plain text: it has binary data or another format's codes in it. Open it in the program that made it, then save it as text or paste the text in.",
    );
  return text;
}

/** What a file is. A name that Rungs does not know says nothing; one that it knows must agree with the contents. */
function kindOf(name: string, bytes: Uint8Array): Kind {
  const [named, found] = [kindNamed(name), signatureOf(bytes)];
  const extension = extensionOf(name);
  if (found && named && found !== named)
    throw new Problem(
      `This is ${READERS[found].name}, though its name ends in ${extension}. Rename it to end in ${EXTENSIONS[found][0]}, then open it again.`,
    );
  if (found || isText(named) || named === "html") return found ?? named ?? "txt";
  if (!named && !/^\.(?:doc|rtf|pages)$/.test(extension)) return "txt";
  if (!bytes.length) throw new Problem("This file is empty. Download or save it again.");
  const start = Buffer.from(bytes.subarray(0, 1024)).toString("latin1");
  const really = /<(?:!doctype html|html)/i.test(start)
    ? ["a web page", ".html"]
    : isUtf8(bytes) && !start.includes("\0") && ["plain text", ".txt"];
  throw new Problem(
    really
      ? `This is ${really[0]}, though its name ends in ${extension}. Rename it to end in ${really[1]}, or download it again.`
      : `This is damaged, or is not a ${extension} file. Download or save it again.`,
  );
}

export async function openText(text: string, kind: TextKind = "txt"): Promise<Opened> {
  checkLength(text);
  return { kind, text, pictures: new Map(), ...(await TEXT_FORMATS[kind]()).parse(text) };
}

export async function openBytes(name: string, bytes: Uint8Array): Promise<Opened> {
  checkSize(bytes.length);
  const kind = kindOf(name, bytes);
  if (isText(kind)) return openText(decode(bytes), kind);
  const contents = await READERS[kind].read(bytes);
  const blocks = blocksOf(contents.doc);
  const text = blocks.map((block) => block.text).join("\n\n");
  checkLength(text);
  let at = 0;
  const offsets = new Map<string, number[]>();
  for (const { id, text: own } of blocks) {
    offsets.set(
      id,
      Array.from({ length: own.length }, (_, i) => at + i),
    );
    at += own.length + 2;
  }
  return { ...contents, kind, bytes, text, offsets };
}
