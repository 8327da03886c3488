import { blocksOf } from "../../core/document/block.ts";
import type { Contents } from "../../core/document/contents.ts";
import type { SaveFormat } from "../../core/document/kind.ts";
import type { DocNode } from "../../core/document/node.ts";
import { DEFAULT_PAPER, type Paper } from "../../core/print/paper.ts";
import { plainPrintout } from "../../core/print/printout.ts";
import type { Change } from "../../core/simplify/rewrite.ts";
import { isText, TEXT_FORMATS } from "./file.ts";
import { print } from "./print/print.ts";

export interface SaveOptions {
  /** The Word file that the document was read from. Saving as Word then changes only the words that differ. */
  word?: Uint8Array;
  /** For Word: show these rewrites of `original` as tracked changes by `author`, with their flags as comments. */
  tracked?: { author: string; original: DocNode; rewrites: Change[] };
  paper?: Paper;
}

async function saveWord(
  contents: Contents,
  { word, tracked, paper = DEFAULT_PAPER }: SaveOptions,
): Promise<Uint8Array> {
  const { patchDocx } = await import("./docx/patch.ts");
  const blocks = blocksOf(contents.doc);
  if (!tracked)
    return word
      ? patchDocx(word, blocks, { tracked: false, author: "" })
      : print(plainPrintout(contents), "docx", paper);
  const signature = { tracked: true, author: tracked.author };
  const changed = (rewrite?: Change) =>
    rewrite && {
      text: rewrite.output,
      comments: rewrite.flags.map(({ message, output }) => ({ message, span: output })),
    };
  const byId = new Map(tracked.rewrites.map((rewrite) => [rewrite.blockId, rewrite]));
  if (word) {
    return patchDocx(
      word,
      blocks.map((block) => ({ ...block, ...changed(byId.get(block.id)) })),
      signature,
    );
  }
  // With no Word file to return, the original is written as one first. Its blocks get new ids, so they are found by text.
  const { readDocx } = await import("./docx/read.ts");
  const base = await print(plainPrintout({ ...contents, doc: tracked.original }), "docx", paper);
  const bare = (text: string): string => text.replace(/[\s\uFFFC]+/g, "");
  const byText = Map.groupBy(blocksOf(tracked.original), ({ text }) => bare(text));
  const own = blocksOf(readDocx(base).doc);
  return patchDocx(
    base,
    own.map((block) => ({ ...block, ...changed(byId.get(byText.get(bare(block.text))?.shift()?.id ?? "")) })),
    signature,
  );
}

export async function save(format: SaveFormat, contents: Contents, options: SaveOptions = {}): Promise<Uint8Array> {
  if (isText(format)) return Buffer.from((await TEXT_FORMATS[format]()).write(contents));
  return format === "docx"
    ? saveWord(contents, options)
    : print(plainPrintout(contents), format, options.paper ?? DEFAULT_PAPER);
}
