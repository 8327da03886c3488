import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Dials } from "../controlled/settings.ts";
import type { Block } from "../document/block.ts";
import { readTexts } from "../levels/assessment.ts";
import { meetsTarget, type Target } from "../levels/target.ts";
import { hardWords } from "../phrases/highlight.ts";
import type { Dictionary, Scorer, Writer } from "../ports.ts";
import { applyEdits, type Edit, editsBetween, movedSpan } from "../text/diff.ts";
import { sliceOf } from "../text/span.ts";
import { findTerm } from "../text/term.ts";
import { abbreviationsIn, spellOut } from "./abbreviation.ts";
import { type Candidate, measure, measureLevel } from "./candidate.ts";
import { atDials, byControlled } from "./controlled.ts";
import { explainTerms, isExplained } from "./explain.ts";
import { Glossary } from "./glossary.ts";
import { byHybrid } from "./hybrid.ts";
import { withoutNoteMarks } from "./note-mark.ts";
import { byParagraph } from "./paragraph.ts";
import { measuresOf, optionsOf, partsOf } from "./part.ts";
import { type Effort, type Method, type Preset, RECIPES } from "./recipe.ts";
import type { Rewrite } from "./rewrite.ts";
import { exactParts, technicalTerms } from "./science.ts";
import { select } from "./select.ts";
import { bySentence } from "./sentence.ts";
import type { Task } from "./task.ts";
import { isQuoted, LONGEST_PASSAGE, passagesOf } from "./unit.ts";

export interface SimplifyOptions {
  target: Target;
  /** Default: hybrid. With no writer it is always controlled. */
  method?: Method;
  /** For the controlled method: rewrite every sentence at these dials, whatever its level. Default: seek the target. */
  dials?: Dials;
  /** What the text is about, for the built-in rewriter. Default: none. */
  topic?: string;
  /** Science keeps technical terms, hedges, statistics and citations, and spells out abbreviations. Default: general. */
  preset?: Preset;
  /** Explains terms where there is no writer. */
  dictionary?: Dictionary;
  /** Default: standard. */
  effort?: Effort;
  /** Terms that must stay. They do not count against the level. */
  keep?: string[];
  /** Whether to explain each keep-term where it first occurs. Default: no. */
  explain?: boolean;
  /** Folded words that the class knows. */
  known?: string[];
  /** The same seed, models and text give the same result. Default: 0. */
  seed?: number;
  signal?: AbortSignal;
}

const BY_METHOD: Record<Method, (task: Task) => Promise<Candidate[]>> = {
  paragraph: byParagraph,
  sentence: bySentence,
  hybrid: byHybrid,
  controlled: byControlled,
};
const FEWEST_WORDS = 6;

/** Rewrites the blocks of one document for one target. Give it the blocks in order: later ones follow earlier ones' terms. */
export class Simplifier {
  readonly #options: SimplifyOptions;
  readonly #shared: Omit<Task, "source" | "spent" | "notes" | "considered">;
  readonly #method: Method;
  readonly #explained = new Set<string>();
  #abbreviations = new Map<string, string>();

  constructor(scorer: Scorer, writers: Writer[], options: SimplifyOptions) {
    const { target, effort = "standard", keep = [], known = [], seed = 0, topic = "", signal } = options;
    const generator = xoroshiro128plus(seed);
    generator.jump();
    this.#options = options;
    this.#method = writers.length ? (options.method ?? "hybrid") : "controlled";
    this.#shared = {
      scorer,
      writers: [...writers],
      target,
      keep,
      exact: [],
      pinned: [],
      topic,
      preset: options.preset,
      dials: this.#method === "controlled" ? options.dials : undefined,
      known: new Set(known),
      recipe: RECIPES[effort],
      glossary: new Glossary(),
      random: () => uniformFloat64(generator),
      signal,
    };
  }

  /** False for scraps, other languages, and whatever is already at the target. */
  async needsRewrite(text: string): Promise<boolean> {
    const { scorer, target, dials } = this.#shared;
    const { read, level } = await measureLevel(scorer, text, [...this.#shared.keep, ...this.#technical(text)], target);
    return !read.foreign && (dials ? true : read.counts.words >= FEWEST_WORDS && !meetsTarget(level, target));
  }

  #technical(text: string): string[] {
    const terms = this.#options.preset === "science" ? technicalTerms(text) : [];
    return terms.filter((term) => !this.#shared.known.has(term));
  }

  #unexplained(text: string): string[] {
    const terms = [...(this.#options.explain ? this.#shared.keep : []), ...this.#technical(text)];
    return [...new Set(terms)].filter((term) => !this.#explained.has(term) && findTerm(text, term).length);
  }

  /** Takes note of what the whole document defines. */
  study(blocks: Block[]): void {
    if (this.#options.preset === "science")
      this.#abbreviations = abbreviationsIn(blocks.map(({ text }) => text).join("\n"));
  }

  /** The blocks that need a rewrite, an explanation or an abbreviation spelt out. Never headings or references. */
  async plan(blocks: Block[]): Promise<Block[]> {
    const needed: Block[] = [];
    const met = new Set<string>();
    for (const block of blocks) {
      this.#options.signal?.throwIfAborted();
      if (block.kind === "heading" || block.kind === "reference") continue;
      const fresh = this.#unexplained(block.text).filter((term) => !met.has(term));
      for (const term of fresh) met.add(term);
      const abbreviated = spellOut(block.text, this.#abbreviations) !== block.text;
      if (fresh.length || abbreviated || (await this.needsRewrite(block.text))) needed.push(block);
    }
    return needed;
  }

  async #passage(task: Task): Promise<string> {
    if (task.dials) return atDials(task, task.dials);
    const original = await measure(task, task.source, task.source);
    const candidates = await BY_METHOD[this.#method](task);
    const { text } = await select([original, ...candidates], task.target, task.recipe.pool, task.scorer);
    await this.follow(task.source, text);
    return text;
  }

  /** Makes later rewrites use the same terms as this one. */
  async follow(source: string, output: string): Promise<void> {
    if (output === source) return;
    for (const term of this.#unexplained(source)) if (isExplained(output, term)) this.#explained.add(term);
    const [{ sentences }] = await readTexts(this.#shared.scorer, [source]);
    const hard = sentences.flatMap(({ text, reading }) => hardWords(text, reading, this.#shared));
    this.#shared.glossary.learn(
      source,
      output,
      hard.map((word) => word.lemma),
    );
  }

  async rewrite(block: Block): Promise<Rewrite> {
    const { bare } = withoutNoteMarks(block.text);
    const keep = [...this.#shared.keep, ...block.verbatim, ...this.#technical(bare)];
    const exact = this.#options.preset === "science" ? exactParts(bare) : [];
    const task: Task = {
      ...this.#shared,
      keep,
      exact,
      pinned: [...block.pinned, ...block.locked],
      considered: [],
      source: bare,
      spent: { tokens: 0, replies: 0 },
      notes: [],
    };
    const edits: Edit[] = [];
    for (const span of passagesOf(bare)) {
      const source = sliceOf(bare, span);
      const possible = source.length <= 1.5 * LONGEST_PASSAGE && !isQuoted(source) && !source.includes("\n");
      if (possible && (await this.needsRewrite(source)))
        edits.push({ ...span, text: await this.#passage({ ...task, source }) });
    }
    const rewritten = applyEdits(bare, edits);
    const { meaning, flags } = await task.scorer.compare(bare, rewritten, { keep });
    const full = spellOut(rewritten, this.#abbreviations, task.pinned);
    const explained = await explainTerms(task, full, this.#unexplained(full), this.#options.dictionary);
    for (const term of this.#unexplained(full)) if (isExplained(explained.text, term)) this.#explained.add(term);
    const additions = editsBetween(rewritten, explained.text);
    const all = [
      ...flags.map((flag) => ({ ...flag, output: flag.output && movedSpan(flag.output, additions) })),
      ...explained.flags,
    ];
    const parts = partsOf(block.text, explained.text, all);
    return {
      blockId: block.id,
      source: block.text,
      output: applyEdits(block.text, parts),
      ...(await measuresOf(task, explained.text, meaning)),
      flags: all,
      parts,
      options: optionsOf(block.text, task),
      generatedTokens: task.spent.tokens,
      replies: task.spent.replies,
      notes: task.notes,
    };
  }
}
