import type { Contents } from "../../core/document/contents.ts";
import type { Parsed } from "../../core/document/node.ts";

/** A reader and writer for one kind of text file. */
export interface Format {
  parse(source: string): Parsed;
  write(contents: Contents): string;
  /** The source with new text for some blocks, by id. Everything else stays as it was, character for character. */
  patch(source: string, texts: ReadonlyMap<string, string>): string;
}
