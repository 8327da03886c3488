/** Which of a draft's changes to make. */
import { isMark } from "./atom.ts";
import { type Brief, FUNCTION_WORDS } from "./brief.ts";
import type { Change } from "./change.ts";

/** A change that the model was less sure of than this is left out. */
export const LEAST_CHANCE: Record<Change["kind"], number> = { swap: 0, "doubtful swap": 0.2, cut: 0.2, structure: 0.2 };
/** Changes with no more atoms than this between them lean on each other. */
const NEAR = 1;
/** Longer insertions repeat the sentence. */
const MOST_NEW_WORDS = 7;
const MOST_ATTEMPTS = 4;

/** Changes that stand or fall together. */
type Group = Change[];

const isSwap = ({ kind }: Change): boolean => kind.endsWith("swap");
const chanceOf = (group: Group): number =>
  Math.min(...group.map(({ kind, chance }) => chance + Number(kind === "swap")));

function groupsOf(source: string[], changes: Change[]): Group[] {
  const takes = (a: Change, b: Change): boolean =>
    a.words.some(
      (word) => !isMark(word) && !FUNCTION_WORDS.includes(word) && source.slice(b.start, b.end).includes(word),
    );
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
    vetoed || chance < LEAST_CHANCE[kind] || words.length > MOST_NEW_WORDS;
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
  const sure = changes.filter(({ kind }) => kind === "swap");
  return [...attempts.map((groups) => changes.filter((change) => groups.flat().includes(change))), sure];
}
