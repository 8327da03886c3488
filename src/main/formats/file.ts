import { isUtf8 } from "node:buffer";
import { readFile, stat } from "node:fs/promises";
import { extname } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { checkLength, checkSize } from "../../core/document/limits.ts";
import type { Parsed } from "../../core/document/node.ts";
import { Problem } from "../../core/problem.ts";
import type { Format } from "./format.ts";

/** Loaded on demand: a command that reads plain text should not wait for the Markdown parser. */
export const FORMATS = {
  txt: async (): Promise<Format> => (await import("./text.ts")).format,
  md: async (): Promise<Format> => (await import("./markdown.ts")).format,
};

const OTHER_DOCUMENTS = /^\.(?:docx?|odt|pdf|epub|rtf|html?|pages)$/;
const WAY_OUT = "Rungs opens .txt and .md files. Save it as plain text, or copy the text and paste it in.";

export const extensionOf = (name: string): string => extname(name).toLowerCase();

/** A name that Rungs does not know is taken for plain text. */
export async function formatOf(name: string): Promise<Format> {
  const extension = extensionOf(name);
  if (OTHER_DOCUMENTS.test(extension)) throw new Problem(`This is a ${extension} file. ${WAY_OUT}`);
  return FORMATS[extension === ".md" || extension === ".markdown" ? "md" : "txt"]();
}

export async function readBytes(path: string): Promise<Buffer> {
  checkSize((await stat(path)).size);
  return readFile(path);
}

export function decode(bytes: Uint8Array): string {
  checkSize(bytes.length);
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  if (text.includes("\0") || /^(?:%PDF-|\{\\rtf)/.test(text))
    throw new Problem(
      `This file does not hold plain text: it has binary data or another format's codes in it. ${WAY_OUT}`,
    );
  return text;
}

export async function parseFile(name: string, bytes: Uint8Array): Promise<Parsed> {
  const format = await formatOf(name);
  const text = decode(bytes);
  checkLength(text);
  return format.parse(text);
}
