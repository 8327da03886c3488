/** Writes every training and dev text as the app would encode it. Usage: prepare.ts DATA TOKENIZER_JSON OUT */
import { existsSync } from "node:fs";
import { blocksOf } from "../../src/core/document/block.ts";
import { parsePlain } from "../../src/core/document/plain.ts";
import { encode } from "../../src/core/levels/encoding.ts";
import { CEFR, type Cefr } from "../../src/core/levels/scale.ts";
import { mean, round } from "../../src/core/numbers.ts";
import { sentencesOf } from "../../src/core/text/sentence.ts";
import { contains, type Span } from "../../src/core/text/span.ts";
import { isCounted, type Token, tokenize } from "../../src/core/text/token.ts";
import { loadPieces } from "../../src/main/inference/tokenizer.ts";
import { type Ladder, type Onestop, readRows, type Tsar, writeRows } from "../rows.ts";

const [data, tokenizer, out] = process.argv.slice(2);
const pieces = loadPieces(tokenizer);
const level = (cefr: Cefr): number => CEFR.indexOf(cefr);
const UNLABELLED = -1;
/** For captum_check.py. */
const CHECKED = [
  "The committee reluctantly endorsed a controversial amendment to the housing bill.",
  "My little brother likes to play with our dog in the garden.",
  "Although the glacier had retreated, sediment continued to accumulate in the valley, which puzzled the geologists who had been monitoring it since 1998.",
];

const listedLevels = Map.groupBy(
  readRows<{ word: string; pos: string; cefr: Cefr }>(`${data}/words/cefrj.train.jsonl`),
  (row) => row.word.toLowerCase(),
);
const complexities = new Map(
  readRows<{ word: string; complexity: number }>(`${data}/words/lexicon.train.jsonl`).map((row) => [
    row.word,
    row.complexity,
  ]),
);
const LIST_POS: Record<string, string> = { NOUN: "noun", VERB: "verb", ADJ: "adjective", ADV: "adverb" };

function listedLevel(token: Token): number {
  const entries = [token.folded, token.lemma].flatMap((form) => listedLevels.get(form) ?? []);
  const samePos = entries.filter((entry) => entry.pos === LIST_POS[token.pos]);
  if (token.name || !entries.length) return UNLABELLED;
  return Math.min(...(samePos.length ? samePos : entries).map((entry) => level(entry.cefr)));
}

type WordLabel = (token: Token) => number | undefined;

/** Word labels stand on each word's first piece: its listed level, its rated complexity, and the two in-context ratings. */
function sentence(text: string, hardShare?: WordLabel, inContext?: WordLabel) {
  const tokens = tokenize(text);
  const { ids, features, owners } = encode(tokens, pieces);
  const labels = owners.map((owner, i) => {
    const token = tokens[owner];
    if (token?.kind !== "word" || owners[i - 1] === owner) return Array(4).fill(UNLABELLED);
    const values = [listedLevel(token), complexities.get(token.folded), hardShare?.(token), inContext?.(token)];
    return values.map((value) => value ?? UNLABELLED);
  });
  const words = tokens.filter(isCounted).length;
  return { ids, features: features.map((row) => row.map((value) => round(value, 3))), labels, words };
}

const passage = (text: string) =>
  blocksOf(parsePlain(text).doc)
    .filter((block) => block.kind === "prose")
    .flatMap((block) => sentencesOf(block.text).map((part) => sentence(part)))
    .filter((encoded) => encoded.words > 0);

/** One example holds one text, or several versions of it from the easiest to the hardest. */
const examples: object[] = [];
function add<Row>(name: string, convert: (row: Row) => object | object[]): void {
  for (const split of ["train", "dev"]) {
    const file = `${data}/${name}.${split}.jsonl`;
    for (const row of existsSync(file) ? readRows<Row>(file) : [])
      for (const example of [convert(row)].flat()) examples.push({ set: name.split("/")[1], split, ...example });
  }
}

type Text = { text: string };
add<Text & { easiness: number; se: number; genre: string; title: string; lexileBand: number }>(
  "levels/clear",
  ({ text, easiness, se, genre, title, lexileBand }) => ({
    versions: [passage(text)],
    labels: [-easiness],
    genre,
    title,
    se,
    lexileBand,
  }),
);
add<Text & { band: string }>("levels/commoncore", (row) => ({
  versions: [passage(row.text)],
  labels: [mean(row.band.split("-").map(Number))],
}));
for (const name of ["levels/cambridge", "levels/cefr-texts"])
  add<Text & { cefr: Cefr }>(name, (row) => ({ versions: [passage(row.text)], labels: [level(row.cefr)] }));
add<Text & { ratings: Cefr[] }>("levels/cefr-sp", (row) => ({
  versions: [[sentence(row.text)]],
  labels: [mean(row.ratings.map(level))],
}));
add<Text & { cefr: Cefr }>("levels/readmepp", (row) => ({
  versions: [[sentence(row.text)]],
  labels: [level(row.cefr)],
}));
add<Onestop>("levels/onestop", (row) =>
  row.paragraphs
    .map(({ elementary, intermediate, advanced }) => [elementary, intermediate, advanced])
    .filter((texts) => texts.every(Boolean) && new Set(texts).size === 3)
    .map((texts) => ({ versions: texts.map(passage), labels: texts.map(() => UNLABELLED) })),
);
add<Ladder>("simplify/ladder", (row) => ({
  versions: (["A2", "B1", "text"] as const).map((key) => passage(row.sentences.map((part) => part[key]).join(" "))),
  labels: [level("A2"), level("B1"), UNLABELLED],
}));
add<Tsar>("simplify/tsar", (row) => ({
  versions: [row.references[0], row.text].map(passage),
  labels: [level(row.target), UNLABELLED],
}));
add<Text & { spans: (Span & { phrase: string; hardShare: number })[] }>("words/cwi", ({ text, spans }) => {
  const single = spans.filter((span) => !span.phrase.includes(" "));
  const share: WordLabel = (token) => {
    const inside = single.filter((span) => contains(token, span));
    return inside.length ? Math.max(...inside.map((span) => span.hardShare)) : undefined;
  };
  return { versions: [[sentence(text, share)]], labels: [UNLABELLED] };
});
add<Text & { phrase: string; complexity: number }>("words/lcp", ({ text, phrase, complexity }) => {
  if (phrase.includes(" ") || text.length > 140) return [];
  const rating: WordLabel = (token) => (token.text === phrase ? complexity : undefined);
  return { versions: [[sentence(text, undefined, rating)]], labels: [UNLABELLED] };
});
for (const text of CHECKED)
  examples.push({ set: "own", split: "check", text, versions: [[sentence(text)]], labels: [UNLABELLED] });
writeRows(out, examples);
