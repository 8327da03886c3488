import type { Pieces } from "../levels/encoding.ts";
import { allowedWords, type Brief } from "./brief.ts";

/** The words that may be written, as a tree of their pieces. */
export interface Tree {
  next: Map<number, Tree>;
  /** The word that ends here. */
  word?: string;
}

/** A brief as the model reads it. Training reads the same, written by `training/rewriter/prepare.ts`. */
export interface Spelt {
  ids: number[];
  tree: Tree;
  spellings: Map<string, number[]>;
}

export const [START, END] = [0, 1];
/** T5's sentinel pieces, which `training/rewriter/network.py` moves to the front of the vocabulary. */
const Sentinel = { phrase: 3, sure: 4, possible: 5, close: 6, firstFree: 7 };
const MARKS = new Map([...".,:;?!"].map((mark, i) => [mark, 23 + i]));
const LONGEST_SPELLING = 6;

/**
 * A word is looked up by its pieces and then copied, never put together from them. So a long quotation can be spelt by
 * its first and last pieces, and a character that T5 lacks is not lost.
 */
function spell(word: string, pieces: Pieces): number[] {
  const mark = MARKS.get(word);
  if (mark) return [mark];
  const all = word.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").split(/\s+/).flatMap(pieces);
  return all.length > LONGEST_SPELLING ? [...all.slice(0, LONGEST_SPELLING - 2), ...all.slice(-2)] : all;
}

export function spellBrief(brief: Brief, pieces: Pieces): Spelt {
  const tree: Tree = { next: new Map() };
  const spellings = new Map<string, number[]>();
  for (const word of allowedWords(brief)) {
    const ids = [...spell(word, pieces)];
    let node = tree;
    for (let i = 0; i < ids.length; i++) {
      if (!node.next.has(ids[i])) node.next.set(ids[i], { next: new Map() });
      const child = node.next.get(ids[i]) as Tree;
      // Two words that are spelt alike, such as "α" and "β", are told apart by a sentinel.
      if (i === ids.length - 1 && child.word !== undefined) ids.push(Sentinel.firstFree + (child.next.size % 16));
      node = child;
    }
    node.word = word;
    spellings.set(word, ids);
  }
  const spelt = (words: string): number[] =>
    words.split(" ").flatMap((word) => spellings.get(word) ?? spell(word, pieces));
  const body = brief.atoms.flatMap((atom) => {
    const opens = brief.hints.some(({ start, end }) => start === atom.start && end > atom.end);
    const hint = brief.hints.find(({ end }) => end === atom.end);
    const choices = hint?.choices.flatMap((choice) => [Sentinel[hint.sure ? "sure" : "possible"], ...spelt(choice)]);
    return [
      ...(opens ? [Sentinel.phrase] : []),
      ...(spellings.get(atom.text) ?? []),
      ...(choices ? [...choices, Sentinel.close] : []),
    ];
  });
  const topic = brief.topic.trim() && `, related to ${brief.topic.trim().split(/\s+/).slice(0, 8).join(" ")} .`;
  return { ids: [...body, ...(topic ? spelt(topic) : []), END], tree, spellings };
}

/** Every piece that a rewrite of the brief may hold. */
export const piecesIn = ({ spellings }: Spelt): number[] => [...new Set([END, ...[...spellings.values()].flat()])];
