import type { DocNode, Parsed } from "../../core/document/node.ts";

/** A reader and writer for one kind of text file. */
export interface Format {
  parse(source: string): Parsed;
  write(doc: DocNode): string;
  /** The source with new text for some blocks, by id. Everything else stays as it was, character for character. */
  patch(source: string, texts: ReadonlyMap<string, string>): string;
}
