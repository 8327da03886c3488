import type { Block } from "../document/block.ts";
import { type Counts, type Formulas, formulasOf, totalCounts } from "../metrics/formulas.ts";
import { sum } from "../numbers.ts";
import type { Scorer } from "../ports.ts";
import { splitSentences } from "../text/sentence.ts";
import { type Span, sliceOf } from "../text/span.ts";
import { type Genre, genreOf } from "./genre.ts";
import { isForeign } from "./language.ts";
import { type Level, levelOf, pooled, type Sample, sampleOf } from "./level.ts";
import { passagesToGrade } from "./passage.ts";
import type { Reading } from "./reading.ts";

export const FEWEST_WORDS = 20;
/** Numbers, names and single letters count as words, but are nothing to grade on their own. */
const FEWEST_ENGLISH = 8;

/** A sentence, placed in its block. */
export interface ReadSentence extends Span {
  text: string;
  reading: Reading;
}

/** All that is measured of one block's text. */
export interface ReadText {
  sentences: ReadSentence[];
  sample: Sample;
  counts: Counts;
  foreign: boolean;
}

export type ReadBlock = Block & ReadText;

export interface Assessment {
  status: "graded" | "too-short" | "not-english";
  genre: Genre | null;
  level: Level | null;
  /** Null for verse too, where sentence length says nothing. */
  formulas: Formulas | null;
  /** Of the prose alone. */
  counts: Counts;
}

export const WHY_NOT_GRADED = {
  "too-short": `There is too little text to grade. Rungs needs at least ${FEWEST_WORDS} words of paragraphs; headings, lists and tables do not count.`,
  "not-english": "This does not look like English. Rungs grades and simplifies English only.",
};

/** Reads several texts in one call to the scorer. */
export async function readTexts(scorer: Pick<Scorer, "read">, texts: string[]): Promise<ReadText[]> {
  const split = texts.map((text) => splitSentences(text).map((span) => ({ ...span, text: sliceOf(text, span) })));
  const all = await scorer.read(split.flat().map((sentence) => sentence.text));
  let next = 0;
  return split.map((parts) => {
    const sentences = parts.map((part) => ({ ...part, reading: all[next++] }));
    const readings = sentences.map((sentence) => sentence.reading);
    const counts = totalCounts(readings.map((reading) => reading.counts));
    return { sentences, sample: pooled(readings.map(sampleOf)), counts, foreign: isForeign(readings) };
  });
}

export async function readBlocks(scorer: Pick<Scorer, "read">, blocks: Block[]): Promise<ReadBlock[]> {
  const texts = await readTexts(
    scorer,
    blocks.map((block) => block.text),
  );
  return blocks.map((block, i) => ({ ...block, ...texts[i] }));
}

export const isForeignText = (blocks: ReadText[]): boolean =>
  isForeign(blocks.flatMap((block) => block.sentences.map((sentence) => sentence.reading)));

/** The level of a document, from all of its English prose. `chosenGenre` overrides the genre that Rungs would find. */
export async function assess(
  scorer: Pick<Scorer, "readPassages">,
  blocks: ReadBlock[],
  chosenGenre?: Genre | null,
): Promise<Assessment> {
  const prose = blocks.filter((block) => block.kind === "prose" && !block.foreign);
  const counts = totalCounts(prose.map((block) => block.counts));
  const ungraded = { genre: null, level: null, formulas: null, counts };
  if (isForeignText(blocks)) return { status: "not-english", ...ungraded };
  const english = sum(prose.flatMap((block) => block.sentences.map(({ reading }) => reading.language.english)));
  if (counts.words < FEWEST_WORDS || english < FEWEST_ENGLISH) return { status: "too-short", ...ungraded };
  const bySentence = pooled(prose.map((block) => block.sample));
  const byPassage = pooled(await scorer.readPassages(passagesToGrade(prose)));
  const genre = chosenGenre ?? genreOf(prose, byPassage.vector);
  const formulas = genre === "verse" ? null : formulasOf(counts);
  return { status: "graded", genre, level: levelOf({ bySentence, byPassage }, genre), formulas, counts };
}
