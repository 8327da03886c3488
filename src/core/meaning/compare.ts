import { clamp, round, sigmoid, sum } from "../numbers.ts";
import type { MeaningNetwork } from "../ports.ts";
import { applyEdits } from "../text/diff.ts";
import { type Span, shifted, sliceOf } from "../text/span.ts";
import { fold } from "../text/word.ts";
import { align } from "./align.ts";
import type { CompareOptions, Comparison, Flag, Match } from "./flag.ts";
import { findGlosses } from "./gloss.ts";
import type { Guard } from "./guards/guard.ts";
import { guardNames } from "./guards/names.ts";
import { guardNumbers } from "./guards/numbers.ts";
import { guardQualifiers } from "./guards/qualifiers.ts";
import { guardQuotations } from "./guards/quotations.ts";
import { guardTerms } from "./guards/terms.ts";
import { encodePair, Verdict } from "./pair.ts";
import { type Passage, passageOf, sentencesIn } from "./passage.ts";

const GUARDS: Guard[] = [guardNumbers, guardNames, guardQuotations, guardTerms, guardQualifiers];

/** Chances above which the model's doubts become flags. Chosen on the dev split of `slips`. */
const FLAG_RISK = 0.8;
const FLAG_LOSS = 0.6;

interface Judged extends Match {
  risk: number;
  loss: number;
  meaning: number;
  flags: Flag[];
}

const length = (span: Span): number => span.end - span.start;

const shorten = (text: string): string => (text.length > 120 ? `${text.slice(0, 120).replace(/\s+\S*$/, "")}…` : text);

async function judge(network: MeaningNetwork, source: Passage, output: Passage, match: Match): Promise<Judged> {
  const [before, after] = [sliceOf(source.text, match.source), sliceOf(output.text, match.output)];
  const dropped = (message: string): Flag => ({
    kind: "dropped",
    message: `${message}: “${shorten(before)}”`,
    source: match.source,
  });
  if (fold(before) === fold(after)) return { ...match, risk: 0, loss: 0, meaning: 100, flags: [] };
  if (!after) return { ...match, risk: 0, loss: 1, meaning: 0, flags: [dropped("This is left out")] };

  const pair = encodePair(source, output, match, network.pieces);
  const { verdict, faults } = await network.judge(pair);
  const [risk, loss] = [sigmoid(verdict[Verdict.wrong]), sigmoid(verdict[Verdict.loss])];
  const flags = loss > FLAG_LOSS ? [dropped("Part of this may be left out")] : [];
  if (risk > FLAG_RISK) {
    const pieces = pair.owners.flatMap((token, i) => (token ? [{ token, fault: sigmoid(faults[i]) }] : []));
    const worst = Math.max(...pieces.map((piece) => piece.fault));
    const blamed = pieces.filter((piece) => piece.fault >= worst / 2).map((piece) => piece.token);
    const span = { start: blamed[0].start, end: blamed[blamed.length - 1].end };
    const words = shorten(sliceOf(output.text, span));
    // A sentence without which the rewrite would still be about as long as its source stands in for nothing.
    const isExtra = length(match.output) - sum(sentencesIn(output, span).map(length)) >= 0.75 * length(match.source);
    flags.push(
      verdict[Verdict.contradicts] > 0 && !isExtra
        ? {
            kind: "contradiction",
            message: `“${words}” may not be what the original says.`,
            source: match.source,
            output: span,
          }
        : { kind: "added", message: `“${words}” may not be in the original.`, output: span },
    );
  }
  return { ...match, risk, loss, meaning: clamp(100 * sigmoid(verdict[Verdict.meaning]), 0, 100), flags };
}

async function judgeAll(
  network: MeaningNetwork,
  source: Passage,
  output: Passage,
  matches: Match[],
): Promise<Judged[]> {
  const judged: Judged[] = [];
  for (const match of matches) judged.push(await judge(network, source, output, match));
  return judged;
}

function meaningOf(judged: Judged[]): number {
  const weight = (match: Match): number => length(match.source) + length(match.output) + 1;
  return round(sum(judged.map((match) => match.meaning * weight(match))) / sum(judged.map(weight)), 1);
}

export async function similarity(network: MeaningNetwork, a: string, b: string): Promise<number> {
  const [source, output] = [passageOf(a), passageOf(b)];
  return meaningOf(await judgeAll(network, source, output, align(source, output)));
}

/**
 * What a rewrite changed, sentence by sentence. Whether an explanation in brackets is true cannot be told from the
 * source, so only the rules see it, not the model.
 */
export async function compare(
  network: MeaningNetwork,
  text: string,
  rewrite: string,
  { context = text, keep = [], strict }: CompareOptions = {},
): Promise<Comparison> {
  const offset = context.indexOf(text);
  const blanks = findGlosses(context, rewrite).map((span) => ({ ...span, text: " ".repeat(length(span)) }));
  const [source, claims] = [passageOf(context), passageOf(applyEdits(rewrite, blanks))];
  const matches = align(passageOf(text), claims);
  const placed = matches.map((match) => ({ ...match, source: shifted(match.source, offset) }));
  const judged = await judgeAll(network, source, claims, placed);
  const evidence = { source, output: passageOf(rewrite), matches: judged, keep };
  const flags = [...GUARDS.flatMap((guard) => guard(evidence)), ...judged.flatMap((match) => match.flags)];
  const splits = judged.filter(
    (match) => strict && flags.every(({ kind }) => kind === "dropped") && sentencesIn(claims, match.output).length > 1,
  );
  const alone = splits.flatMap((match) =>
    sentencesIn(claims, match.output).map((output) => ({ source: match.source, output })),
  );
  const risks = [...judged, ...(await judgeAll(network, source, claims, alone))].map((match) => match.risk);
  const bare = (span: Span | undefined, by: number): Span | undefined =>
    span && span.start + by >= 0 ? { start: span.start + by, end: span.end + by } : undefined;
  return {
    meaning: meaningOf(judged),
    risk: round(Math.max(...risks), 4),
    loss: round(Math.max(...judged.map((match) => match.loss)), 4),
    flags: flags.map((flag) => ({ ...flag, source: bare(flag.source, -offset), output: bare(flag.output, 0) })),
    matches,
  };
}
