import { blocksOf } from "../../core/document/block.ts";
import { assess, type ReadBlock, readBlocks, WHY_NOT_GRADED } from "../../core/levels/assessment.ts";
import type { Genre } from "../../core/levels/genre.ts";
import { cefrScoreOf, type Level } from "../../core/levels/level.ts";
import { cefrOf, gradeLabel, rangeLabel } from "../../core/levels/scale.ts";
import { evidenceOf } from "../../core/levels/search.ts";
import { parseTarget, type Target, targetLabel } from "../../core/levels/target.ts";
import { FORMULA_NAMES } from "../../core/metrics/formulas.ts";
import { highlightsOf, type Readers } from "../../core/phrases/highlight.ts";
import type { Scorer } from "../../core/ports.ts";
import { type Span, sliceOf } from "../../core/text/span.ts";
import { plural } from "../../core/units.ts";
import { isText } from "../formats/file.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { forEachInput, type Input, printFailure, printJson } from "./inputs.ts";
import { knownWords } from "./known.ts";

export interface AssessOptions {
  json?: boolean;
  to: Target;
  genre?: Genre;
  known?: string;
  phrases: boolean;
}

/** The level's four headline fields, which are null for a text that was not graded. */
export const headline = (level: Level | null) => ({
  cefr: level?.cefr ?? null,
  cefrScore: level?.cefrScore ?? null,
  grade: level?.grade ?? null,
  gradeScore: level?.gradeScore ?? null,
});

/** A block's sentences, with every offset turned into one in the source. */
async function sentenceReports(
  scorer: Scorer | undefined,
  source: string,
  block: ReadBlock,
  offsets: number[],
  readers: Readers,
) {
  const allPhrases = await Promise.all(
    block.sentences.map(({ text }) => (scorer && !block.foreign ? scorer.phrases(text) : [])),
  );
  return block.sentences.map(({ start, text, reading }, i) => {
    const placed = <T extends Span>(span: T): T => ({
      ...span,
      start: offsets[start + span.start],
      end: offsets[start + span.end - 1] + 1,
    });
    const whole = placed({ start: 0, end: text.length });
    return {
      ...whole,
      text: sliceOf(source, whole),
      prose: block.kind === "prose",
      cefr: cefrOf(reading.cefrScore),
      cefrScore: reading.cefrScore,
      passive: reading.passives.length > 0,
      words: reading.words.map(({ start, end, difficulty, level, name }) =>
        placed({ start, end, difficulty, cefr: name ? null : cefrOf(level) }),
      ),
      phrases: allPhrases[i].map(placed),
      highlights: block.foreign ? [] : highlightsOf(text, reading, allPhrases[i], readers).map(placed),
    };
  });
}

async function report(scorer: Scorer, { id, opened }: Input, readers: Readers, options: AssessOptions) {
  const { doc, offsets, text, kind } = opened;
  const blocks = await readBlocks(scorer, blocksOf(doc));
  const { status, genre, level, formulas, counts } = await assess(scorer, blocks, options.genre);
  const [sentences, paragraphs] = [[] as Awaited<ReturnType<typeof sentenceReports>>, [] as object[]];
  for (const block of blocks) {
    const own = await sentenceReports(
      options.json && options.phrases ? scorer : undefined,
      text,
      block,
      offsets.get(block.id) ?? [],
      readers,
    );
    for (const sentence of own) sentences.push(sentence);
    const cefrScore =
      !block.foreign && block.kind === "prose" && block.sample.words > 0 ? cefrScoreOf(block.sample) : null;
    paragraphs.push({
      start: own[0].start,
      end: own[own.length - 1].end,
      kind: block.kind,
      cefr: cefrScore === null ? null : cefrOf(cefrScore),
      cefrScore,
    });
  }
  const message = status === "graded" ? undefined : WHY_NOT_GRADED[status];
  const evidence = level && { summary: evidenceOf(level.steps), firstGuess: level.firstGuess, steps: level.steps };
  const ranges = { cefrRange: level?.cefrRange ?? null, gradeRange: level?.gradeRange ?? null };
  return {
    id,
    // The offsets of other files point into this.
    text: isText(kind) ? undefined : text,
    status,
    message,
    genre,
    ...headline(level),
    ...ranges,
    evidence,
    formulas,
    counts,
    target: readers.target,
    paragraphs,
    sentences,
  };
}

export type AssessReport = Awaited<ReturnType<typeof report>>;

const MOST_SHOWN = 12;

function describe(result: AssessReport, source: string): string {
  const { id, message, cefr, cefrRange, grade, gradeRange, evidence, genre, formulas, counts, sentences, target } =
    result;
  if (!cefrRange || !gradeRange || grade === null) return `${id}\n  ${message}`;
  const marked = sentences
    .flatMap((sentence) => sentence.highlights)
    .filter((highlight) => highlight.reason !== "long clause");
  const hard = [...new Set(marked.map((highlight) => sliceOf(source, highlight).replace(/\s+/g, " ")))];
  const more = hard.length > MOST_SHOWN ? `, and ${hard.length - MOST_SHOWN} more` : "";
  const rows = [
    ["Reading level", `${cefr} (likely ${rangeLabel(cefrRange)})`],
    ["US grade", `${gradeLabel(grade)} (likely ${rangeLabel(gradeRange)}). ${evidence?.summary}.`],
    ["Text", `${genre}, ${plural(counts.words, "word")} in ${plural(counts.sentences, "sentence")}`],
    [
      "Formulas",
      formulas
        ? Object.entries(FORMULA_NAMES)
            .map(([key, name]) => `${name} ${formulas[key as keyof typeof formulas]}`)
            .join(", ")
        : "none for verse",
    ],
    [`Hard at ${targetLabel(target)}`, hard.slice(0, MOST_SHOWN).join(", ") + more || "nothing"],
  ];
  return [id, ...rows.map(([name, value]) => `  ${name.padEnd(17)}${value}`)].join("\n");
}

export async function assessCommand(paths: string[], options: AssessOptions): Promise<void> {
  const known = new Set(await knownWords(options.known));
  await using scorer = childScorer();
  await forEachInput(paths, printFailure(options.json), async (input) => {
    const result = await report(
      scorer,
      input,
      { target: input.target ? parseTarget(input.target) : options.to, known },
      options,
    );
    if (options.json) printJson(result);
    else console.log(describe(result, input.opened.text));
  });
}
