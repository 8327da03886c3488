/** Which of a draft's changes to make. */

import { overlaps } from "../text/span.ts";
import { type Brief, isSmall } from "./brief.ts";
import type { Change } from "./change.ts";
import { isVetoed } from "./veto.ts";

/** A change that the model was less sure of than this is left out. */
const LEAST_CHANCE = 0.45;
/** Changes with no more atoms than this between them lean on each other. */
const NEAR = 1;
/** Longer insertions repeat the sentence. */
const MOST_NEW_WORDS = 5;
const MOST_ATTEMPTS = 5;
/** The chance that is given to a swap that the model did not make. */
const PASSED_OVER = 0.6;

const MOST_DOUBT = 0.035;

/** The most risk that the fact check may see in some changes. The less sure the model was of them, the less is allowed. */
export const mostRiskOf = (changes: Change[]): number =>
  changes.reduce((most, { kind, chance }) => most * (kind === "swap" ? 1 : chance), MOST_DOUBT);

/** Changes that stand or fall together. */
type Group = Change[];

const isSwap = ({ kind }: Change): boolean => kind.endsWith("swap");
const chanceOf = (group: Group): number =>
  Math.min(...group.map(({ kind, chance }) => chance + Number(kind === "swap")));

/** The changes, and a swap for each hard word that the model passed over though it has a substitute that fits every sense. */
export function withSureSwaps(brief: Brief, changes: Change[], hard: string[]): Change[] {
  const more = brief.atoms.flatMap((atom, start) => {
    const hint = brief.hints.find((one) => one.sure && one.start === atom.start && one.end === atom.end);
    const span = { start, end: start + 1 };
    if (!hint || !hard.includes(atom.text) || changes.some((change) => overlaps(change, span))) return [];
    const change: Change = {
      ...span,
      words: hint.choices[0].split(" "),
      kind: "doubtful swap",
      chance: PASSED_OVER,
      vetoed: false,
    };
    return { ...change, vetoed: isVetoed({ change, brief, lost: [], gained: [] }) };
  });
  return [...changes, ...more].sort((a, b) => a.start - b.start || a.end - b.end);
}

function groupsOf(source: string[], changes: Change[]): Group[] {
  const takes = (a: Change, b: Change): boolean =>
    a.words.some((word) => !isSmall(word) && source.slice(b.start, b.end).includes(word));
  const linked = (a: Change, b: Change): boolean =>
    !isSwap(a) && !isSwap(b) && (Math.max(a.start - b.end, b.start - a.end) <= NEAR || takes(a, b) || takes(b, a));
  return changes.reduce<Group[]>((groups, change) => {
    const joined = groups.filter((group) => group.some((other) => linked(change, other)));
    return [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), change]];
  }, []);
}

/** Whether a group is sound whatever becomes of the others: a swap, a cut, or a full stop where "and", "but" or "so" joined two clauses. */
function standsAlone(source: string[], group: Group): boolean {
  const [{ start, end, words }] = group;
  const splits = words[0] === "." && source.slice(start, end + 1).some((word) => /^(?:and|but|so|;)$/.test(word));
  return group.every(({ kind }) => kind !== "structure") || (group.length === 1 && splits && end - start <= 2);
}

/**
 * Sets of changes to try in turn, each in order. The first has all that are likely enough, each next one leaves out the least
 * likely, and the last has only the swaps that fit every sense.
 */
export function attemptsAt({ atoms }: Brief, changes: Change[]): Change[][] {
  const source = atoms.map(({ text }) => text);
  const isBad = ({ vetoed, chance, kind, words }: Change): boolean =>
    vetoed || (chance < LEAST_CHANCE && kind !== "swap") || words.length > MOST_NEW_WORDS;
  const without = (groups: Group[], gone: Group[]): Group[] => {
    const shaken = gone.some((group) => !group.every(isSwap));
    return groups.filter((group) => !gone.includes(group) && (!shaken || standsAlone(source, group)));
  };
  const all = groupsOf(source, changes).sort((a, b) => chanceOf(a) - chanceOf(b));
  const attempts = [
    without(
      all,
      all.filter((group) => group.some(isBad)),
    ),
  ];
  for (let [last] = attempts; attempts.length < MOST_ATTEMPTS - 1 && last.length; attempts.push(last))
    last = without(last, [last[0]]);
  const sure = changes.filter((change) => change.kind === "swap" && !isBad(change));
  return [...attempts.map((groups) => changes.filter((change) => groups.flat().includes(change))), sure];
}
