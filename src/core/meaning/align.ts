import { best, sum } from "../numbers.ts";
import type { Span } from "../text/span.ts";
import type { Match } from "./flag.ts";
import type { Passage, Sentence } from "./passage.ts";

/** A source sentence with no output of its own was merged into a neighbour if this much of it turns up there. */
const MERGED = 0.25;
const SKIP_COST = 0.25;
const POSITION_COST = 0.3;
/** How far, in source sentences, a match may lie from where the output's position puts it. */
const REACH = 60;

const shareIn = (stems: Set<string>, other: Set<string>): number => stems.intersection(other).size / (stems.size || 1);

const middle = (sentence: Sentence, passage: Passage): number =>
  (sentence.start + sentence.end) / 2 / passage.text.length;

/** For each output sentence, the index of its source sentence. The indexes never fall. */
function assign(source: Passage, output: Passage): number[] {
  const last = source.sentences.length - 1;
  type Path = { score: number; index: number; before?: Path };
  let paths: Path[] = [{ score: 0, index: -1 }];
  for (const sentence of output.sentences) {
    const place = middle(sentence, output);
    const centre = Math.round(place * last);
    const first = Math.max(0, centre - REACH);
    paths = source.sentences.slice(first, centre + REACH + 1).map((candidate, i): Path => {
      const index = first + i;
      const arrive = (path: Path): number =>
        path.index > index ? -Infinity : path.score - SKIP_COST * Math.max(0, index - path.index - 1);
      const before = best(paths, arrive);
      const fit =
        shareIn(sentence.stems, candidate.stems) - POSITION_COST * Math.abs(place - middle(candidate, source));
      return { score: arrive(before) + fit, index, before };
    });
  }
  const indexes: number[] = [];
  for (let path = best(paths, (end) => end.score - SKIP_COST * (last - end.index)); path.before; path = path.before)
    indexes.push(path.index);
  return indexes.reverse();
}

const cover = (spans: Span[]): Span => ({ start: spans[0].start, end: spans[spans.length - 1].end });

/** Pairs off the sentences of two texts, in order. Every sentence of each is in exactly one match. */
export function align(source: Passage, output: Passage): Match[] {
  const whole = (passage: Passage): Span =>
    passage.sentences.length ? cover(passage.sentences) : { start: 0, end: 0 };
  if (source.sentences.length <= 1) return [{ source: whole(source), output: whole(output) }];
  const indexes = assign(source, output);
  const rendering = Map.groupBy(output.sentences, (_, i) => indexes[i]);
  const groups = source.sentences.map((sentence, i) => ({ source: [sentence], output: rendering.get(i) ?? [] }));
  for (let i = 0; i < groups.length; i++) {
    if (groups[i].output.length) continue;
    const [sentence] = groups[i].source;
    const foundIn = (group?: (typeof groups)[number]): number => {
      const own = sentence.stems.difference(new Set(group?.source.flatMap((part) => [...part.stems])));
      return Math.min(1, sum((group?.output ?? []).map((part) => shareIn(own, part.stems))));
    };
    const [before, after] = [foundIn(groups[i - 1]), foundIn(groups[i + 1])];
    if (Math.max(before, after) < MERGED) continue;
    if (before >= after) groups[i - 1].source.push(...groups[i].source);
    else groups[i + 1].source.unshift(...groups[i].source);
    groups.splice(i--, 1);
  }
  let at = 0;
  return groups.map((group) => {
    const span = group.output.length ? cover(group.output) : { start: at, end: at };
    at = span.end;
    return { source: cover(group.source), output: span };
  });
}
