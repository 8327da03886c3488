/** Writes every training and dev pair as the app would encode it. Usage: prepare.ts DATA TOKENIZER_JSON OUT */
import { readFileSync } from "node:fs";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { align } from "../../src/core/meaning/align.ts";
import { encodePair } from "../../src/core/meaning/pair.ts";
import { passageOf } from "../../src/core/meaning/passage.ts";
import { applyEdits } from "../../src/core/text/diff.ts";
import { overlaps, type Span, shifted, sliceOf, spanOfMatch } from "../../src/core/text/span.ts";
import { loadPieces } from "../../src/main/inference/tokenizer.ts";
import { sources } from "../corpus.ts";
import { writtenPairs } from "../rewriter/pairs.ts";
import { isHeldOut, type Labelled, type Ladder, type Onestop, readRows, type Tsar, writeRows } from "../rows.ts";
import { CORRUPTIONS, type Fault, shorten } from "./corrupt.ts";

const [data, tokenizer, out] = process.argv.slice(2);
const pieces = loadPieces(tokenizer);
const generator = xoroshiro128plus(1);
const pick = <T>(items: T[]): T | undefined => items[uniformInt(generator, 0, Math.max(0, items.length - 1))];
const own = (file: string): string => `${import.meta.dirname}/data/${file}`;

interface Item {
  set: string;
  context: string;
  /** The part of `context` that was rewritten. Default: all. */
  text?: string;
  output: string;
  /** Undefined if unknown. */
  faults?: Fault[];
  /** Source sentences that lost a main point. Undefined if unknown. */
  lost?: string[];
  meaning?: number;
  /** Whether it is wrong, where the words at fault are not known. */
  wrong?: boolean;
}

/** The label of a rewrite on which reasonable teachers would disagree. */
const UNSURE = 0.4;

const pairs: object[] = [];
let items = 0;

/** One pair for each aligned match. A label that is null is not trained on. */
function add({ set, context, text = context, output, faults, lost, meaning, wrong: verdict }: Item): void {
  const [source, rewrite] = [passageOf(context), passageOf(output)];
  const item = items++;
  for (const match of align(passageOf(text), rewrite)) {
    const [before, after] = [sliceOf(text, match.source), sliceOf(output, match.output)];
    if (!after || (before === after && meaning === undefined)) continue;
    const { ids, marks, owners } = encodePair(
      source,
      rewrite,
      { ...match, source: shifted(match.source, context.indexOf(text)) },
      pieces,
    );
    const widened = (fault: Fault): Span =>
      fault.end > fault.start ? fault : { start: fault.start - 1, end: fault.end + 2 };
    const here = faults?.filter((fault) => overlaps(widened(fault), match.output));
    const sure = here?.filter((fault) => fault.kind !== "unsure") ?? [];
    const wrong = sure.length ? 1 : here ? (here.length ? UNSURE : 0) : verdict === undefined ? null : Number(verdict);
    pairs.push({
      set,
      item,
      ids,
      marks,
      faults: owners.map((token) =>
        token && (sure.length || wrong === 0) ? Number(sure.some((fault) => overlaps(widened(fault), token))) : -1,
      ),
      // In the order of `Verdict`.
      labels: [
        wrong,
        lost ? Number(lost.some((sentence) => before.includes(sentence) || sentence.includes(before))) : null,
        meaning === undefined ? null : meaning / 100,
        sure.length ? Number(sure.some((fault) => fault.kind === "contradiction")) : null,
      ],
    });
  }
}

type Slip = { id: string; text: string; output: string; wrong: boolean; errors: { words: string }[] };
const slips = readRows<Slip>(`${data}/meaning/slips.dev.jsonl`);
const heldOut = new Set(slips.map((row) => row.id));
const ladder = new Map(
  readRows<Ladder>(`${data}/simplify/ladder.train.jsonl`)
    .filter((row) => !heldOut.has(row.id))
    .map((row) => [row.id, row]),
);
function sourceOf(id: string, part: number | null): { context: string; text?: string; sentences: string[] } {
  const sentences = ladder.get(id)?.sentences.map((sentence) => sentence.text) ?? [];
  return { context: sentences.join(" "), text: part === null ? undefined : sentences[part], sentences };
}
const find = (output: string, words: string, kind: Fault["kind"]): Fault => {
  const start = output.indexOf(words);
  return start < 0 ? { start: 0, end: output.length, kind: "unsure" } : { start, end: start + words.length, kind };
};

for (const { id, sentences } of ladder.values())
  sentences.forEach((sentence, part) => {
    const source = sourceOf(id, part);
    for (const output of [sentence.B1, sentence.A2]) {
      add({ set: "ladder", ...source, output, faults: [], lost: [] });
      const shorter = shorten(output, pick);
      if (shorter) add({ set: "shortened", ...source, output: shorter, lost: [sentence.text] });
    }
    for (const corrupt of CORRUPTIONS) {
      const corrupted = corrupt(pick([sentence.B1, sentence.A2]) ?? "", pick);
      if (corrupted) add({ set: "corrupted", ...source, ...corrupted });
    }
  });

// "p001.2 Text with {faithful words|wrong words}": one faithful rewrite, and a wrong one for each slot.
const SLOT = /\{([^{}|]*)\|([^{}|]*)\}/g;
for (const [, id, part, line] of readFileSync(own("written.txt"), "utf8").matchAll(/^(p\d+)\.(\d+) (.*)$/gm)) {
  const source = sourceOf(id, Number(part));
  const faithful = (template: string): string => template.replace(SLOT, "$1");
  if (!source.text || /[{}|]/.test(faithful(line))) continue;
  add({ set: "written-faithful", ...source, output: faithful(line), faults: [] });
  for (const slot of line.matchAll(SLOT)) {
    const { start, end } = spanOfMatch(slot);
    const head = faithful(line.slice(0, start));
    const fault: Fault = {
      start: head.length,
      end: head.length + slot[2].length,
      kind: slot[1].trim().length > 1 ? "contradiction" : "added",
    };
    add({ set: "written-wrong", ...source, output: head + slot[2] + faithful(line.slice(end)), faults: [fault] });
  }
}

type Sampled = {
  id: string;
  part: number | null;
  output: string;
  faults: { kind: Fault["kind"]; words: string }[];
  dropped: number[];
};
for (const { id, part, output, faults, dropped } of readRows<Sampled>(own("sampled.jsonl"))) {
  const source = sourceOf(id, part);
  const lost = dropped.flatMap((i) => source.sentences[i] ?? []);
  add({ set: "sampled", ...source, output, faults: faults.map(({ words, kind }) => find(output, words, kind)), lost });
}

type Edited = { edits: [number, number, string][] };
const edited = (text: string, edits: Edited["edits"]): string =>
  applyEdits(
    text,
    edits.map(([start, end, words]) => ({ start, end, text: words })),
  );

const textOf = sources(data);
for (const { key, context, output, faults, dropped } of readRows<Labelled>(own("labelled.jsonl"))) {
  const text = textOf(key);
  add({
    set: isHeldOut(context) ? "dev-labelled" : "labelled",
    context: textOf(context),
    text,
    output,
    faults: faults.map(({ words, kind }) => find(output, words, kind)),
    lost: dropped ? [text] : [],
  });
}

// The built-in rewriter's unchecked drafts, as edits to their source.
for (const { key, edits, faults, dropped } of readRows<Omit<Labelled, "output"> & Edited>(own("drafted.jsonl"))) {
  const [text, output] = [textOf(key), edited(textOf(key), edits)];
  add({
    set: isHeldOut(key) ? "dev-drafted" : "drafted",
    context: text,
    output,
    faults: faults.map(({ words, kind }) => find(output, words, kind)),
    lost: dropped ? [text] : [],
  });
}

// Edits to a sentence of `asset` or to one of its references, with a rating on csmd's scale.
type Rated = Edited & { row: number; reference: number | null; meaning: number; wrong?: boolean };
const asset = readRows<{ text: string; references: string[] }>(`${data}/simplify/asset.train.jsonl`);
for (const { row, reference, edits, meaning, wrong } of readRows<Rated>(own("rated.jsonl"))) {
  const { text, references } = asset[row];
  const output = edited(reference === null ? text : references[reference], edits);
  add({ set: "rated", context: text, output, meaning, wrong });
}

const unseen = new Set(
  readRows<Labelled>(own("labelled.jsonl")).flatMap(({ key, context }) => (isHeldOut(context) ? key : [])),
);
for (const { key, source, target } of writtenPairs(data))
  if (!unseen.has(key)) add({ set: "plain", context: source, output: target, faults: [], lost: [] });
for (const { paragraphs } of readRows<Onestop>(`${data}/levels/onestop.train.jsonl`))
  for (const { advanced, elementary } of paragraphs)
    if (Math.abs(elementary.length / advanced.length - 0.85) < 0.25)
      add({ set: "onestop", context: advanced, output: elementary, faults: [] });
for (const row of readRows<Tsar>(`${data}/simplify/tsar.train.jsonl`))
  add({ set: "tsar", context: row.text, output: row.references[0], faults: [] });
for (const [split, set] of [
  ["train", "csmd"],
  ["dev", "dev-csmd"],
])
  for (const { text, output, meaning } of readRows<{ text: string; output: string; meaning: number }>(
    `${data}/meaning/csmd.${split}.jsonl`,
  ))
    add({ set, context: text, output, meaning });
for (const row of slips)
  add({
    set: "dev-slips",
    context: row.text,
    output: row.output,
    faults: row.errors.map(({ words }) => find(row.output, words, "added")),
  });
writeRows(out, pairs);
