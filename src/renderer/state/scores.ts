import type { Block } from "../../core/document/block.ts";
import { type Assessment, assess, type ReadBlock, type ReadText, readTexts } from "../../core/levels/assessment.ts";
import type { Genre } from "../../core/levels/genre.ts";
import type { Sample } from "../../core/levels/level.ts";
import type { Reading } from "../../core/levels/reading.ts";
import type { Phrase } from "../../core/phrases/phrase.ts";
import { engine } from "../engine.ts";

export interface Assessed extends Assessment {
  blocks: ReadBlock[];
}

async function through<Value>(
  cache: Map<string, Value>,
  texts: string[],
  fetch: (missing: string[]) => Promise<Value[]>,
): Promise<Value[]> {
  const missing = [...new Set(texts.filter((text) => !cache.has(text)))];
  if (missing.length) for (const [i, value] of (await fetch(missing)).entries()) cache.set(missing[i], value);
  return texts.map((text) => cache.get(text) as Value);
}

/** The window's copy of one document's scores, by content. It asks the engine only for what it lacks. */
export class Scores {
  /** By a block's text. */
  readonly blocks = new Map<string, ReadText>();
  /** By sentence. */
  readonly phrases = new Map<string, Phrase[]>();
  readonly #readings = new Map<string, Reading>();
  readonly #passages = new Map<string, Sample>();
  readonly #documentId: () => string;

  constructor(documentId: () => string) {
    this.#documentId = documentId;
  }

  readBlocks(blockTexts: string[]): Promise<ReadText[]> {
    const read = (sentences: string[]) =>
      through(this.#readings, sentences, (texts) => engine.read({ documentId: this.#documentId(), texts }));
    return through(this.blocks, blockTexts, (missing) => readTexts({ read }, missing));
  }

  findPhrases(sentences: string[]): Promise<Phrase[][]> {
    return through(this.phrases, sentences, (texts) => engine.phrases({ documentId: this.#documentId(), texts }));
  }

  async assess(blocks: Block[], genre: Genre | null): Promise<Assessed> {
    const texts = await this.readBlocks(blocks.map((block) => block.text));
    const readPassages = (passages: string[]) =>
      through(this.#passages, passages, (missing) =>
        engine.readPassages({ documentId: this.#documentId(), texts: missing }),
      );
    const read = blocks.map((block, i) => ({ ...block, ...texts[i] }));
    return { ...(await assess({ readPassages }, read, genre)), blocks: read };
  }
}
