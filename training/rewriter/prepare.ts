/** Writes every usable pair as the app would encode it. Usage: prepare.ts DATA TOKENIZER_JSON OUT */
import { diffArrays } from "diff";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { atomsOf, isMark } from "../../src/core/controlled/atom.ts";
import { allowedWords, type Brief, briefFor, FUNCTION_WORDS } from "../../src/core/controlled/brief.ts";
import { measureDials } from "../../src/core/controlled/dials.ts";
import { DIAL_ORDER } from "../../src/core/controlled/settings.ts";
import { END, piecesIn, spellBrief } from "../../src/core/controlled/spelling.ts";
import { guardNumbers } from "../../src/core/meaning/guards/numbers.ts";
import { guardQualifiers } from "../../src/core/meaning/guards/qualifiers.ts";
import { passageOf } from "../../src/core/meaning/passage.ts";
import { best } from "../../src/core/numbers.ts";
import { overlaps, type Span } from "../../src/core/text/span.ts";
import { fold } from "../../src/core/text/word.ts";
import { loadPieces } from "../../src/main/inference/tokenizer.ts";
import { writeRows } from "../rows.ts";
import { allPairs, type Pair } from "./pairs.ts";

const [data, tokenizer, out] = process.argv.slice(2);
const pieces = loadPieces(tokenizer);
const generator = xoroshiro128plus(1);
const LONGEST = { source: 330, phrase: 4, ids: 130 };
const SMALL = new Set(FUNCTION_WORDS);

/** The stretches of a list in which `test` holds, as indexes. A small word between two is taken in. */
function runs(words: string[], test: (word: string) => boolean): Span[] {
  const found: Span[] = [];
  for (const [i, word] of words.entries()) {
    if (!test(word)) continue;
    const last = found.at(-1);
    const bridged = last?.end === i - 1 && SMALL.has(words[i - 1]) && !isMark(words[i - 1]);
    if (last && (last.end === i || bridged) && i - last.start < LONGEST.phrase) last.end = i + 1;
    else found.push({ start: i, end: i + 1 });
  }
  return found;
}

/**
 * The model may write only what its brief allows. So where the target swaps in other words, they become one more hint, and the
 * model learns to choose among hints. False if the target has new words that replace nothing within `reach`: it adds a fact.
 */
function addHints(brief: Brief, target: string[], reach: number): boolean {
  const source = brief.atoms.map((atom) => atom.text);
  const allowed = new Set(allowedWords(brief));
  const isPlain = (word: string): boolean => /^[\p{Ll}'’-]+$/u.test(word) && !isMark(word);
  const gone = runs(source, (word) => isPlain(word) && !SMALL.has(word) && !target.includes(word));
  // For each word of the target, the stretch of the source in whose place it stands.
  const places: Span[] = [];
  let place = { start: 0, end: 0 };
  for (const { added, removed, count } of diffArrays(source, target)) {
    if (!added) place = { start: place.end + (removed ? 0 : count), end: place.end + count };
    if (!removed) places.push(...Array(count).fill(place));
  }
  const used = new Set<Span>();
  for (const run of runs(target, (word) => !allowed.has(word))) {
    const words = target.slice(run.start, run.end);
    const away = (span: Span): number =>
      Math.max(0, span.start - places[run.start].end, places[run.start].start - span.end);
    const near = gone.filter((span) => away(span) <= reach && (reach > 0 || !used.has(span)));
    if (!near.length || !words.every(isPlain)) return false;
    const replaced = best(near, (span) => -away(span) - 2 * Number(used.has(span)));
    used.add(replaced);
    const span = { start: brief.atoms[replaced.start].start, end: brief.atoms[replaced.end - 1].end };
    const within = brief.hints.filter((hint) => overlaps(hint, span));
    const isUsed = (choice: string): boolean => ` ${target.join(" ")} `.includes(` ${choice} `);
    const hint = within.find(({ choices }) => !choices.some(isUsed)) ??
      within[0] ?? { ...span, choices: [], sure: true };
    if (!within.length) brief.hints.push(hint);
    hint.choices.splice(uniformInt(generator, 0, hint.choices.length), 0, words.join(" "));
    const spare = hint.choices.findLastIndex((choice) => !isUsed(choice));
    if (hint.choices.length > 3 && spare >= 0) hint.choices.splice(spare, 1);
  }
  const now = new Set(allowedWords(brief));
  return target.every((word) => now.has(word));
}

/** Crowd rewrites often lose a "not" or a "may", or round a number. */
function breaksRule({ source, target }: Pair): boolean {
  const match = { source: { start: 0, end: source.length }, output: { start: 0, end: target.length }, risk: 1 };
  const evidence = { source: passageOf(source), output: passageOf(target), matches: [match], keep: [] };
  return [guardNumbers, guardQualifiers].some((guard) => guard(evidence).some(({ kind }) => kind !== "dropped"));
}

function exampleOf(pair: Pair): object | undefined {
  const { set, source, topic } = pair;
  // An explanation that the target adds in brackets is taken out, not learnt.
  const target = pair.target.replace(/ \([^()]*\)/g, (bracket) => (source.includes(bracket) ? bracket : ""));
  if (!target || source.includes("\n") || source.length > LONGEST.source || target.length < 0.35 * source.length)
    return undefined;
  if (!/[.?!]["'”’]?$/.test(target) || (source === target && set !== "written")) return undefined;
  const brief = briefFor(source, { topic });
  const spelt = new Map(allowedWords(brief).map((word) => [fold(word), word]));
  const words = atomsOf(target).map(({ text }) => spelt.get(fold(text)) ?? text);
  const trusted = set === "written" || set === "ladder";
  if (!addHints(brief, words, trusted ? 5 : 0) || (!trusted && breaksRule({ ...pair, target }))) return undefined;
  const encoded = spellBrief(brief, pieces);
  const dials = measureDials(source, target);
  if (encoded.ids.length > LONGEST.ids) return undefined;
  return {
    set,
    ids: encoded.ids,
    dials: DIAL_ORDER.map((name) => dials[name]),
    target: [...words.flatMap((word) => encoded.spellings.get(word) ?? []), END],
    allowed: piecesIn(encoded),
  };
}

writeRows(
  out,
  allPairs(data).flatMap((pair) => exampleOf(pair) ?? []),
);
