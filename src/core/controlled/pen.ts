import { best, sum } from "../numbers.ts";
import { contains } from "../text/span.ts";
import { isMark, isStop } from "./atom.ts";
import type { Brief } from "./brief.ts";
import { END, type Spelt, START, type Tree } from "./spelling.ts";

/** Taken from the logit of a word that is too hard. */
const AVOIDANCE = 2;

/** One rewrite in progress. It takes only pieces that spell an allowed word, and ends only where a sentence does. */
export class Pen {
  readonly spelt: Spelt;
  readonly pieces: number[] = [];
  readonly words: string[] = [];
  ended = false;
  /** Ended by the model's choice, not for want of room. */
  finished = false;
  /** For each word, and then for the end: the model's chance for it. */
  readonly chances: number[] = [];
  /** The source's own pieces, without hints. */
  readonly #source: number[];
  readonly #avoided: Set<number>;
  readonly #needsStop: boolean;
  #node: Tree;
  /** How far into the source the copying has got. */
  #copied = 0;

  constructor({ atoms, hints }: Brief, spelt: Spelt, avoid: string[]) {
    const avoided = atoms.filter(
      (atom) => avoid.includes(atom.text) && hints.some((hint) => hint.sure && contains(hint, atom)),
    );
    // A short first piece begins other words too.
    this.#avoided = new Set(
      avoided
        .flatMap(({ text }) => spelt.spellings.get(text)?.slice(0, 1) ?? [])
        .filter((piece) => (spelt.tree.next.get(piece)?.next.size ?? 0) <= 1),
    );
    this.spelt = spelt;
    this.#node = spelt.tree;
    this.#source = [...atoms.flatMap(({ text }) => spelt.spellings.get(text) ?? []), END];
    this.#needsStop = /[.?!]["'”’)]*$/.test(atoms.at(-1)?.text ?? "");
  }

  #options(): number[] {
    const { word, next } = this.#node;
    const root = this.spelt.tree;
    if (word === undefined && this.#node !== root) return [...next.keys()];
    const afterMark = word === undefined || isMark(word);
    const openers = [...root.next].filter(([, child]) => !(afterMark && isMark(child.word ?? "")));
    const mayEnd = word !== undefined && (this.#needsStop ? isStop(word) || /\.\)?$/.test(word) : true);
    return [...(this.#node === root ? [] : next.keys()), ...openers.map(([piece]) => piece), ...(mayEnd ? [END] : [])];
  }

  /** Writes the allowed piece with the highest logit, and returns it. */
  choose(logitOf: (piece: number) => number): number {
    const options = this.#options();
    const piece = best(options, (option) => logitOf(option) - AVOIDANCE * Number(this.#avoided.has(option)));
    const top = logitOf(piece);
    const within = this.#node.next.get(piece);
    if (!within && this.#node.word !== undefined) this.words.push(this.#node.word);
    const at = this.words.length;
    this.chances[at] = (this.chances[at] ?? 1) / sum(options.map((other) => Math.exp(logitOf(other) - top)));
    this.#node = within ?? this.spelt.tree.next.get(piece) ?? this.spelt.tree;
    this.pieces.push(piece);
    const ahead = this.#source.slice(this.#copied, this.#copied + 12).indexOf(piece);
    if (ahead >= 0 && (ahead < 3 || this.#source[this.#copied + ahead - 1] === this.pieces.at(-2)))
      this.#copied += ahead + 1;
    this.finished = piece === END;
    this.ended = this.finished || this.pieces.length > 1.6 * this.#source.length + 12;
    return piece;
  }

  /** The next `count` pieces, if the source goes on being copied. */
  guess(count: number): number[] {
    return Array.from({ length: count }, (_, i) => this.#source[this.#copied + i] ?? START);
  }
}
