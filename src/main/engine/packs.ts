import type { BankEntry } from "../../core/api.ts";
import { blocksOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import { assess, readBlocks } from "../../core/levels/assessment.ts";
import type { Genre } from "../../core/levels/genre.ts";
import type { Target } from "../../core/levels/target.ts";
import type { Readers } from "../../core/phrases/highlight.ts";
import type { Scorer, Writer } from "../../core/ports.ts";
import { bankSize, hardestWords } from "../../core/print/bank.ts";
import { doubtAbout } from "../../core/print/handout.ts";
import type { PackVersion } from "../../core/print/pack.ts";
import type { ReportRow } from "../../core/print/report.ts";
import { defineAll } from "../../core/simplify/definition.ts";
import { blocksWithoutTerms } from "../../core/simplify/kept.ts";
import { type Change, rewritten } from "../../core/simplify/rewrite.ts";
import { findTerm } from "../../core/text/term.ts";
import { dictionary } from "../dictionary/dictionary.ts";

/** A text's hardest words in alphabetical order. Those in `defined` keep their definition; one that has none is empty. */
export async function wordBank(
  scorer: Scorer,
  writers: Writer[],
  doc: DocNode,
  readers: Readers,
  defined: BankEntry[] = [],
): Promise<BankEntry[]> {
  const blocks = await readBlocks(scorer, blocksOf(doc));
  const words = hardestWords(blocks, readers).slice(0, bankSize(blocks));
  const known = new Map(defined.map((entry) => [entry.word, entry]));
  const missing = words.filter(({ word }) => !known.has(word));
  const asker = { writers: [...writers], random: () => 0, spent: { tokens: 0, replies: 0 } };
  for (const [i, found] of (await defineAll(asker, missing, dictionary)).entries())
    known.set(missing[i].word, {
      word: missing[i].word,
      definition: found?.definition ?? "",
      sure: found?.sure ?? true,
    });
  return words.flatMap(({ word }) => known.get(word) ?? []).sort((a, b) => a.word.localeCompare(b.word, "en"));
}

/** One level of a class pack. A definition that nobody has confirmed is a fact to check. */
export async function packVersion(
  scorer: Scorer,
  { original, keep, genre }: { original: DocNode; keep: string[]; genre?: Genre | null },
  target: Target,
  rewrites: Change[],
  bank: BankEntry[],
): Promise<PackVersion> {
  const doc = rewritten(original, rewrites);
  const blocks = blocksOf(doc);
  const words = bank.filter(({ definition }) => definition.trim());
  const doubts = words
    .filter(({ sure }) => !sure)
    .map(({ word, definition }) => ({
      blockId: blocks.find(({ text }) => findTerm(text, word).length)?.id ?? "",
      message: `Word bank: ${doubtAbout({ word, definition })}`,
    }));
  const flags = rewrites.flatMap(({ blockId, flags }) => flags.map(({ message }) => ({ blockId, message })));
  const { level } = await assess(scorer, await readBlocks(scorer, blocksWithoutTerms(doc, keep)), genre);
  return { target, doc, level, words, facts: [...flags, ...doubts] };
}

const WORDS_IN_REPORT = 30;

export async function reportRow(
  scorer: Pick<Scorer, "read" | "readPassages">,
  name: string,
  doc: DocNode,
  readers: Readers,
  genre?: Genre | null,
): Promise<ReportRow> {
  const blocks = await readBlocks(scorer, blocksOf(doc));
  const hardWords = hardestWords(blocks, readers).map(({ word }) => word);
  return { name, assessment: await assess(scorer, blocks, genre), hardWords: hardWords.slice(0, WORDS_IN_REPORT) };
}
