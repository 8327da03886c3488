/** Speed of opening a Word file, beside mammoth's, and of giving it back with every paragraph rewritten. */
import mammoth from "mammoth";
import { blocksOf } from "../src/core/document/block.ts";
import { patchDocx } from "../src/main/formats/docx/patch.ts";
import { readDocx } from "../src/main/formats/docx/read.ts";
import {
  cell,
  docx,
  field,
  link,
  note,
  noteMark,
  p,
  r,
  set,
  style,
  styled,
  table,
} from "../test/formats/word-files.ts";
import { median, row } from "./harness.ts";

const SENTENCES = [
  "Water evaporates from the surface of the ocean and subsequently condenses into clouds. ",
  "Numerous rivers carry the precipitation back across the land to the coast. ",
  "Farmers utilise approximately a third of it before it arrives there. ",
];
const EASIER: Record<string, string> = {
  subsequently: "then",
  Numerous: "Many",
  precipitation: "rain",
  "utilise approximately": "use about",
};

/** A page has about 450 words: a heading, five paragraphs of many runs with links and citations, a table and a footnote. */
function wordFile(pages: number): Uint8Array {
  const numbers = Array.from({ length: pages }, (_, i) => i + 1);
  const runs = SENTENCES.map((sentence, i) =>
    r(sentence, `${i === 1 ? "<w:i/>" : ""}${set("sz", 22)}${set("lang", "en-GB")}`),
  );
  const page = (n: number): string =>
    styled(set("pStyle", "Heading1"), `Chapter ${n}`) +
    p(...runs, "See ", link("the survey"), " ", field("ADDIN CITATION", "(Survey, 2020)"), ". ", ...runs).repeat(5) +
    table(...SENTENCES.map((sentence) => cell(p(`Row ${n}`)) + cell(p(sentence)))) +
    p(SENTENCES[0], noteMark(n));
  return docx(numbers.map(page).join(""), {
    styles: style("Heading1", "heading 1"),
    footnotes: numbers.map((n) => note(n, SENTENCES[1])).join(""),
  });
}

async function timesFor(bytes: Uint8Array): Promise<number[]> {
  const hard = new RegExp(Object.keys(EASIER).join("|"), "g");
  const blocks = blocksOf(readDocx(bytes).doc).map(({ id, text }) => ({
    id,
    text: text.replace(hard, (words) => EASIER[words]),
  }));
  return [
    await median(() => readDocx(bytes)),
    await median(() => patchDocx(bytes, blocks, { tracked: true, author: "Teacher" })),
  ];
}

export async function word(): Promise<void> {
  const short = wordFile(100);
  const [opens, exports] = await timesFor(short);
  const converts = await median(() => mammoth.convertToHtml({ buffer: Buffer.from(short) }));
  const [longOpens, longExports] = await timesFor(wordFile(1000));
  const shown = (time: number): string => `${time.toFixed(2)} s`;
  const scaled = (long: number, time: number): string => `${shown(long)}, ${(long / time).toFixed(1)} times as long`;
  row("Measure", "Time", "Target");
  row("Open a Word file of 100 pages", shown(opens), `mammoth's ${shown(converts)}`);
  row("Export it with tracked changes in every paragraph", shown(exports), "1 s");
  row("Open 1,000 pages", scaled(longOpens, opens), "12 times");
  row("Export 1,000 pages", scaled(longExports, exports), "12 times");
}
