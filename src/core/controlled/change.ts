import { diffArrays } from "diff";
import { articleFor } from "../text/article.ts";
import { joinAtoms } from "./atom.ts";
import { type Brief, type Hint, isSmall } from "./brief.ts";
import type { Draft } from "./decode.ts";
import { isVetoed, OPENS_CLAUSE } from "./veto.ts";

/** One edit in a draft: the atoms from `start` up to `end` give way to `words`. */
export interface Change {
  start: number;
  end: number;
  words: string[];
  /** A doubtful swap's substitute fits only some senses of the word. */
  kind: "swap" | "doubtful swap" | "cut" | "structure";
  /** The model's chance for its least likely word, the next one included. */
  chance: number;
  /** Whether it breaks a rule. */
  vetoed: boolean;
}

/** The draft's words, with each substitute that it took folded back into the atoms that it replaces. */
function findSwaps({ atoms, hints }: Brief, words: string[], gone: (hint: Hint) => boolean) {
  const folded: { text: string; from: number; to: number; hint?: Hint }[] = [];
  const open = hints.filter(gone);
  for (let i = 0; i < words.length; ) {
    const fits = (choice: string): boolean => words.slice(i, i + choice.split(" ").length).join(" ") === choice;
    const copies = atoms.some((atom, k) => atom.text === words[i] && atoms[k - 1]?.text === words[i - 1]);
    const place = (hint: Hint): number => Math.abs(hint.start / atoms[atoms.length - 1].end - i / words.length);
    const [hint] = copies ? [] : open.filter(({ choices }) => choices.some(fits)).sort((a, b) => place(a) - place(b));
    const to = i + Math.max(1, ...(hint?.choices.filter(fits).map((choice) => choice.split(" ").length) ?? []));
    const texts = hint
      ? atoms.filter(({ start, end }) => start >= hint.start && end <= hint.end).map(({ text }) => text)
      : [words[i]];
    for (const text of texts) folded.push({ text, from: i, to, hint });
    if (hint) open.splice(open.indexOf(hint), 1);
    i = to;
  }
  return folded;
}

/** Takes a draft apart. Applying every change gives the draft again. */
export function changesIn(brief: Brief, { words, chances }: Draft): Change[] {
  if (!words.length) return [];
  const source = brief.atoms.map((atom) => atom.text);
  const count = (list: string[], word: string): number => list.filter((other) => other === word).length;
  const within = (hint: Hint): string[] =>
    brief.atoms.filter(({ start, end }) => start >= hint.start && end <= hint.end).map(({ text }) => text);
  const folded = findSwaps(brief, words, (hint) =>
    within(hint).some((word) => count(words, word) < count(source, word)),
  );
  const same = (a: string, b: string): boolean => a === b || (/^an?$/.test(a) && /^an?$/.test(b));
  const rewritten = folded.map(({ text }) => text);
  const changes: Change[] = [];
  const chanceOf = (from: number, to: number): number => Math.min(...chances.slice(from, to + 1));
  let [at, next] = [0, 0];
  let open: Change | undefined;
  for (const { added, removed, count: length } of diffArrays(source, rewritten, { comparator: same })) {
    const parts = removed ? [] : folded.slice(next, next + length);
    if (added || removed) {
      const from = folded[next]?.from ?? words.length;
      if (!open) {
        open = { start: at, end: at, words: [], kind: "cut", chance: 1, vetoed: false };
        changes.push(open);
      }
      const to = parts.at(-1)?.to ?? from;
      open.words.push(...words.slice(from, to));
      open.chance = Math.min(open.chance, chanceOf(from, to));
      if (removed) open.end += length;
      if (added) open.kind = "structure";
    } else {
      open = undefined;
      for (const [i, { hint, from, to }] of parts.entries()) {
        if (!hint || parts[i - 1]?.hint === hint) continue;
        const end = at + parts.findLastIndex((part) => part.hint === hint) + 1;
        const kind = hint.sure ? "swap" : "doubtful swap";
        changes.push({
          start: at + i,
          end,
          words: words.slice(from, to),
          kind,
          chance: chanceOf(from, to - 1),
          vetoed: false,
        });
      }
    }
    if (!added) at += length;
    if (!removed) next += length;
  }
  for (const change of changes) {
    const gone = source.slice(change.start, change.end);
    if (change.kind === "cut" && gone.every((word) => isSmall(word) || OPENS_CLAUSE.test(word)))
      change.kind = "structure";
    const lost = gone.filter((word) => count(rewritten, word) < count(source, word));
    change.vetoed = isVetoed({
      change,
      brief,
      lost,
      gained: words.filter((word) => count(words, word) > count(source, word)),
    });
  }
  return changes;
}

/** The sentence with some of its changes made. They must be in order. */
export function applyChanges(sentence: string, { atoms }: Brief, changes: Change[]): string {
  const source = atoms.map((atom) => atom.text);
  const words: string[] = [];
  let at = 0;
  const append = (more: string[], touched: boolean): void => {
    if (touched && /^an?$/.test(words.at(-1) ?? "") && /^\p{Ll}/u.test(more[0] ?? ""))
      words[words.length - 1] = articleFor(more[0]);
    words.push(...more);
  };
  for (const change of changes) {
    append(source.slice(at, change.start), at > 0);
    append(change.words, true);
    at = change.end;
  }
  append(source.slice(at), at > 0);
  return joinAtoms(words, sentence);
}
