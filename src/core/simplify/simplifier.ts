import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Block } from "../document/block.ts";
import { readTexts } from "../levels/assessment.ts";
import { meetsTarget, type Target } from "../levels/target.ts";
import { hardWords } from "../phrases/highlight.ts";
import type { Scorer, Writer } from "../ports.ts";
import { applyEdits, type Edit } from "../text/diff.ts";
import { sliceOf } from "../text/span.ts";
import { type Candidate, measure, measureLevel } from "./candidate.ts";
import { explainTerms } from "./explain.ts";
import { Glossary } from "./glossary.ts";
import { byHybrid } from "./hybrid.ts";
import { byParagraph } from "./paragraph.ts";
import { type Effort, type Method, RECIPES } from "./recipe.ts";
import type { Rewrite } from "./rewrite.ts";
import { select } from "./select.ts";
import { bySentence } from "./sentence.ts";
import type { Task } from "./task.ts";
import { isQuoted, LONGEST_PASSAGE, passagesOf } from "./unit.ts";

export interface SimplifyOptions {
  target: Target;
  /** Default: hybrid. */
  method?: Method;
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
};
const FEWEST_WORDS = 6;

/** Rewrites the blocks of one document for one target. Give it the blocks in order: later ones follow earlier ones' terms. */
export class Simplifier {
  readonly #options: SimplifyOptions;
  readonly #shared: Omit<Task, "source" | "spent" | "notes">;
  readonly #unexplained: Set<string>;

  constructor(scorer: Scorer, writers: Writer[], options: SimplifyOptions) {
    const { target, effort = "standard", keep = [], known = [], seed = 0, explain, signal } = options;
    const generator = xoroshiro128plus(seed);
    generator.jump();
    this.#options = options;
    this.#unexplained = new Set(explain ? keep : []);
    this.#shared = {
      scorer,
      writers: [...writers],
      target,
      keep,
      known: new Set(known),
      recipe: RECIPES[effort],
      glossary: new Glossary(),
      random: () => uniformFloat64(generator),
      signal,
    };
  }

  /** False for headings, references, scraps, other languages, and whatever is already at the target. */
  async needsRewrite({ kind, text }: Pick<Block, "kind" | "text">): Promise<boolean> {
    if (kind === "heading" || kind === "reference") return false;
    const { read, level } = await measureLevel(this.#shared.scorer, text, this.#shared.keep);
    return !read.foreign && read.counts.words >= FEWEST_WORDS && !meetsTarget(level, this.#options.target);
  }

  /** The blocks that need a rewrite. */
  async plan(blocks: Block[]): Promise<Block[]> {
    const needed: Block[] = [];
    for (const block of blocks) {
      this.#options.signal?.throwIfAborted();
      if (await this.needsRewrite(block)) needed.push(block);
    }
    return needed;
  }

  async #passage(task: Task): Promise<string> {
    const original = await measure(task, task.source, task.source);
    const candidates = await BY_METHOD[this.#options.method ?? "hybrid"](task);
    const { text } = await select([original, ...candidates], task.target, task.recipe.pool, task.scorer);
    await this.follow(task.source, text);
    return text;
  }

  /** Makes later rewrites use the same terms as this one. */
  async follow(source: string, output: string): Promise<void> {
    if (output === source) return;
    const [{ sentences }] = await readTexts(this.#shared.scorer, [source]);
    const hard = sentences.flatMap(({ text, reading }) => hardWords(text, reading, this.#shared));
    this.#shared.glossary.learn(
      source,
      output,
      hard.map((word) => word.lemma),
    );
  }

  async rewrite(block: Block): Promise<Rewrite> {
    const keep = [...this.#shared.keep, ...block.verbatim];
    const task: Task = { ...this.#shared, keep, source: block.text, spent: { tokens: 0, replies: 0 }, notes: [] };
    const edits: Edit[] = [];
    for (const span of passagesOf(block.text)) {
      const source = sliceOf(block.text, span);
      const possible = source.length <= 1.5 * LONGEST_PASSAGE && !isQuoted(source) && !source.includes("\n");
      if (possible && (await this.needsRewrite({ kind: "prose", text: source })))
        edits.push({ ...span, text: await this.#passage({ ...task, source }) });
    }
    const rewritten = applyEdits(block.text, edits);
    const { meaning, flags } = await task.scorer.compare(block.text, rewritten, { keep });
    const explained = await explainTerms(task, rewritten, this.#unexplained);
    const { level } = await measureLevel(task.scorer, explained.text, keep);
    return {
      blockId: block.id,
      source: block.text,
      output: explained.text,
      cefr: level.cefr,
      cefrScore: level.cefrScore,
      grade: level.grade,
      gradeScore: level.gradeScore,
      onTarget: meetsTarget(level, task.target),
      meaning,
      flags: [...flags, ...explained.flags],
      generatedTokens: task.spent.tokens,
      replies: task.spent.replies,
      notes: task.notes,
    };
  }
}
