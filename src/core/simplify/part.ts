/** Takes a block's rewrite apart, so that the user can decide on each sentence. */

import { isGrade, meetsTarget, scoreFor } from "../levels/target.ts";
import { align } from "../meaning/align.ts";
import type { Flag, Match } from "../meaning/flag.ts";
import { passageOf } from "../meaning/passage.ts";
import { mean, round } from "../numbers.ts";
import { applyEdits, editsBetween, movedSpan } from "../text/diff.ts";
import { overlaps, type Span, shifted, sliceOf } from "../text/span.ts";
import { measureLevel } from "./candidate.ts";
import { withoutNoteMarks } from "./note-mark.ts";
import type { Measures, Option, Part } from "./rewrite.ts";
import type { Task } from "./task.ts";
import { unitsOf } from "./unit.ts";

const MOST_OPTIONS = 7;

/** Matches that can each be undone alone: none leaves a gap, or ends inside a quotation. */
function separable(source: string, output: string): Match[] {
  const opens = (text: string): Set<number> => new Set(unitsOf(text).map(({ start }) => start));
  const [before, after] = [opens(source), opens(output)];
  const isEmpty = ({ output: span }: Match): boolean => span.start === span.end;
  const matches: Match[] = [];
  for (const match of align(passageOf(source), passageOf(output))) {
    const last = matches.at(-1);
    if (!last || (!isEmpty(last) && !isEmpty(match) && before.has(match.source.start) && after.has(match.output.start)))
      matches.push(match);
    else [last.source.end, last.output.end] = [match.source.end, match.output.end];
  }
  const edits = matches.map((match) => ({ ...match.source, text: sliceOf(output, match.output) }));
  const whole = (text: string): Span => ({ start: 0, end: text.length });
  return applyEdits(source, edits) === output ? matches : [{ source: whole(source), output: whole(output) }];
}

/** `output` is a rewrite of `text` without its note marks, and the flags' spans are into those two. */
export function partsOf(text: string, output: string, flags: Flag[]): Part[] {
  const { bare, place } = withoutNoteMarks(text);
  const matches = separable(bare, output);
  const changed = matches.find((match) => sliceOf(bare, match.source) !== sliceOf(output, match.output));
  const ownerOf = (flag: Flag): Match | undefined =>
    matches.find((match) => flag.output && overlaps(flag.output, match.output)) ??
    matches.find((match) => flag.source && overlaps(flag.source, match.source)) ??
    changed;
  return matches.map((match) => {
    const [span, words] = [place(match.source), sliceOf(output, match.output)];
    const marked = withoutNoteMarks(sliceOf(text, span)).restore(words);
    const own = flags
      .filter((flag) => ownerOf(flag) === match)
      .map(({ kind, message, source, output: at }) => ({
        kind,
        message,
        source: source && overlaps(source, match.source) ? shifted(place(source), -span.start) : undefined,
        output: at && movedSpan(shifted(at, -match.output.start), editsBetween(words, marked)),
      }));
    return { ...span, text: marked, flags: own };
  });
}

/** For each stretch of the block `text` that had safe candidates, the most faithful of them, hardest first. */
export function optionsOf(text: string, { considered, target }: Task): Option[] {
  const { bare, place } = withoutNoteMarks(text);
  return [...Map.groupBy(considered, ({ source }) => source)].flatMap(([source, own]) => {
    const start = bare.indexOf(source);
    const distinct = [...new Map(own.map(({ candidate }) => [candidate.text, candidate])).values()];
    // A sentence has the level that the editor gives it.
    const alone = !isGrade(target) && unitsOf(source).length === 1 && source !== bare;
    return distinct
      .filter(({ read }) => !read.foreign)
      .sort((a, b) => a.cost - b.cost)
      .slice(0, MOST_OPTIONS)
      .map(({ text: words, level, read, comparison }) => ({
        ...place({ start, end: start + source.length }),
        text: words,
        score: alone ? round(mean(read.sentences.map(({ reading }) => reading.cefrScore)), 2) : scoreFor(level, target),
        meaning: comparison.meaning,
      }))
      .sort((a, b) => b.score - a.score);
  });
}

export async function measuresOf(
  { scorer, keep, target }: Pick<Task, "scorer" | "keep" | "target">,
  text: string,
  meaning: number,
): Promise<Measures> {
  const { level } = await measureLevel(scorer, text, keep);
  const { cefr, cefrScore, grade, gradeScore } = level;
  const steps = level.steps.map((step) => ({ ...step, easier: step.easier.length, harder: step.harder.length }));
  return { cefr, cefrScore, grade, gradeScore, onTarget: meetsTarget(level, target), meaning, steps };
}
