import type { Block } from "../document/block.ts";
import { sum } from "../numbers.ts";
import { sentencesOf } from "../text/sentence.ts";

/** What the passage encoder was trained on: about the length of the excerpts that teachers rated. */
const MOST_WORDS = 210;
const FEWEST_WORDS = 110;

const wordCount = (text: string): number => text.split(/\s+/).length;

/** The encoder has seen only edited prose, and would take lines with no capitals or stops for one long run-on. */
const asSentence = (text: string): string =>
  text.replace(/^\p{Ll}/u, (first) => first.toUpperCase()).replace(/[\p{L}\p{N}]$/u, "$&.");

/** Runs of `parts` that each end once they have `enough` words. */
function runsOf(parts: string[], enough: number): { parts: string[]; words: number }[] {
  const runs: { parts: string[]; words: number }[] = [];
  for (const part of parts) {
    if ((runs.at(-1)?.words ?? enough) >= enough) runs.push({ parts: [], words: 0 });
    runs[runs.length - 1].parts.push(part);
    runs[runs.length - 1].words += wordCount(part);
  }
  return runs;
}

/**
 * Cuts prose into passages for the grade, one sentence a line. They end at paragraph ends where they can, so that an edit changes
 * only the passages near it.
 */
export function passagesToGrade(blocks: Pick<Block, "text">[]): string[] {
  const sections = runsOf(
    blocks.map((block) => block.text),
    FEWEST_WORDS,
  );
  const [before, last] = [sections.at(-2), sections.at(-1)];
  if (before && last && last.words < FEWEST_WORDS) before.parts.push(...(sections.pop()?.parts ?? []));
  return sections.flatMap(({ parts }) => {
    const words = sum(parts.map(wordCount));
    return runsOf(parts.flatMap(sentencesOf), words / Math.ceil(words / MOST_WORDS)).map((run) =>
      run.parts.map(asSentence).join("\n"),
    );
  });
}
