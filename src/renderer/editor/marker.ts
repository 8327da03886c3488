import type { Editor } from "@tiptap/core";
import type { Node } from "@tiptap/pm/model";
import { DecorationSet } from "@tiptap/pm/view";
import { blocksOf } from "../../core/document/block.ts";
import { textOf } from "../../core/document/node.ts";
import type { Genre } from "../../core/levels/genre.ts";
import type { Audience } from "../../core/phrases/marked.ts";
import { showError } from "../error.ts";
import type { Session } from "../state/session.ts";
import { jsonOf } from "./json.ts";
import { marksFor, marksKey } from "./marks.ts";

interface View {
  readers: Audience;
  genre: Genre | null;
  hidden: boolean;
}

interface Placed {
  node: Node;
  position: number;
  text: string;
}

/** Characters to read, and sentences to find phrases for, between two looks at what is on screen. */
const READ_AT_ONCE = 1500;
const PHRASES_AT_ONCE = 3;
/** Stored scores come back at once, so while reads take less than this, each is twice as large as the last. */
const QUICK_MS = 25;
const MOST_AT_ONCE = 24_000;
/** Positions beyond the screen that are marked too, so that scrolling finds them ready. */
const MARGIN = 3000;
/** Phrases and the document's level wait for a pause in the typing. */
const PAUSE_MS = 250;

const texts = new WeakMap<Node, string>();

/**
 * Keeps an editor's marks and its document's level up to date, a little at a time: first the levels of what is on screen, then
 * of the rest, then the document's, then the phrases on screen. Only what is near the screen is decorated.
 */
export class Marker {
  readonly #editor: Editor;
  readonly #session: Session;
  #view?: View;
  #assessed?: { doc: Node; genre: Genre | null };
  #decorated?: { nodes: Set<Node>; readers: Audience; phrases: number };
  #assessing = 0;
  #blockCount = 0;
  #working = false;
  #stale = false;
  #typedAt = -Infinity;
  #atOnce = READ_AT_ONCE;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(editor: Editor, session: Session) {
    this.#editor = editor;
    this.#session = session;
  }

  show(view: View): void {
    this.#view = view;
    this.refresh();
  }

  typed(): void {
    this.#typedAt = performance.now();
    // A block that is cut and pasted again is the same node, but has lost its marks.
    if (this.#editor.state.doc.childCount !== this.#blockCount) this.#decorated = undefined;
    this.#blockCount = this.#editor.state.doc.childCount;
    this.refresh();
  }

  refresh(): void {
    this.#stale = true;
    if (this.#working) return;
    this.#working = true;
    // In a task of its own, so that a keystroke is painted first.
    setTimeout(() => this.#work().catch(showError));
  }

  async #work(): Promise<void> {
    try {
      while (this.#stale && this.#view && !this.#editor.isDestroyed) {
        this.#stale = false;
        if (await this.#step(this.#view)) this.#stale = true;
      }
    } finally {
      this.#working = false;
    }
  }

  #blocks(from: number, to: number): Placed[] {
    const { doc } = this.#editor.state;
    const blocks: Placed[] = [];
    doc.nodesBetween(Math.max(0, from), Math.min(doc.content.size, to), (node, position) => {
      if (node.isTextblock && !node.type.spec.code) {
        if (!texts.has(node)) texts.set(node, textOf(node.toJSON()));
        blocks.push({ node, position, text: texts.get(node) ?? "" });
      }
      return !node.isTextblock;
    });
    return blocks;
  }

  #nearScreen(): Placed[] {
    const { view, state } = this.#editor;
    const top = (i: number): number => view.dom.children[i]?.getBoundingClientRect().top ?? Infinity;
    const positionAt = (y: number): number => {
      let [low, high] = [0, state.doc.childCount];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (top(middle) < y) low = middle + 1;
        else high = middle;
      }
      return state.doc.resolve(0).posAtIndex(Math.max(0, low - Number(y <= 0)));
    };
    return this.#blocks(positionAt(0) - MARGIN, positionAt(innerHeight) + MARGIN);
  }

  #decorate(blocks: Placed[], readers: Audience): void {
    const { view, state } = this.#editor;
    const { scores } = this.#session;
    const nodes = new Set(blocks.filter(({ text }) => scores.blocks.has(text)).map(({ node }) => node));
    const last = this.#decorated;
    if (last?.readers === readers && last.phrases === scores.phrases.size && nodes.isSubsetOf(last.nodes)) return;
    this.#decorated = { nodes, readers, phrases: scores.phrases.size };
    const current = marksKey.getState(state);
    const decorations = blocks.flatMap(({ node, position, text }) => {
      const read = scores.blocks.get(text);
      // A block that is being typed in keeps its old marks until the new ones come.
      if (!read) return current?.find(position + 1, position + node.nodeSize - 1) ?? [];
      return marksFor(node, position, read, scores.phrases, readers);
    });
    view.dispatch(
      state.tr.setMeta(marksKey, DecorationSet.create(state.doc, decorations)).setMeta("addToHistory", false),
    );
  }

  /** Reads some of the blocks that have not been read. False if there are none. */
  async #readSome(blocks: Placed[]): Promise<boolean> {
    const { scores } = this.#session;
    const some: string[] = [];
    let length = 0;
    for (const { text } of blocks) {
      if (length > this.#atOnce) break;
      if (scores.blocks.has(text)) continue;
      some.push(text);
      length += text.length;
    }
    const started = performance.now();
    await scores.readBlocks(some);
    if (length > this.#atOnce)
      this.#atOnce = performance.now() - started < QUICK_MS ? Math.min(2 * this.#atOnce, MOST_AT_ONCE) : READ_AT_ONCE;
    return some.length > 0;
  }

  async #assess(doc: Node, genre: Genre | null): Promise<void> {
    this.#assessing++;
    const assessment = await this.#session.scores.assess(blocksOf(jsonOf(doc)), genre).finally(() => this.#assessing--);
    if (this.#assessed?.doc === doc && this.#assessed.genre === genre) this.#session.store.setState({ assessment });
    this.refresh();
  }

  /** Does the most urgent piece of work. False if there is none for now. */
  async #step({ readers, genre, hidden }: View): Promise<boolean> {
    const { scores } = this.#session;
    const near = hidden ? [] : this.#nearScreen();
    if (!hidden && !this.#editor.view.composing) this.#decorate(near, readers);
    if (await this.#readSome(near)) return true;

    const wait = this.#typedAt + PAUSE_MS - performance.now();
    clearTimeout(this.#timer);
    if (wait > 0) {
      this.#timer = setTimeout(() => this.refresh(), wait);
      return false;
    }
    const { doc } = this.#editor.state;
    if (this.#assessed?.doc !== doc || this.#assessed.genre !== genre) {
      if (await this.#readSome(this.#blocks(0, doc.content.size))) return true;
      this.#assessed = { doc, genre };
      // Not awaited: on a long text this takes a while, and typing must still be answered.
      this.#assess(doc, genre).catch(showError);
    }
    if (this.#assessing) return false;
    const unexplained = near
      .filter(({ node, text }) => node.type.name !== "heading" && !scores.blocks.get(text)?.foreign)
      .flatMap(({ text }) => scores.blocks.get(text)?.sentences ?? [])
      .filter(({ text }) => !scores.phrases.has(text));
    await scores.findPhrases(unexplained.slice(0, PHRASES_AT_ONCE).map(({ text }) => text));
    return unexplained.length > 0;
  }
}
