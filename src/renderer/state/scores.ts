import type { OpenDocument } from "../../core/api.ts";
import type { Block } from "../../core/document/block.ts";
import { type Assessment, assess, type ReadText, readTexts } from "../../core/levels/assessment.ts";
import type { Genre } from "../../core/levels/genre.ts";
import type { Sample } from "../../core/levels/level.ts";
import type { Reading } from "../../core/levels/reading.ts";
import type { Phrase } from "../../core/phrases/phrase.ts";
import { engine } from "../engine.ts";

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

  constructor(documentId: () => string, stored: OpenDocument["scores"]) {
    this.#documentId = documentId;
    for (const { sentence, reading, phrases } of stored) {
      this.#readings.set(sentence, reading);
      if (phrases) this.phrases.set(sentence, phrases);
    }
  }

  readBlocks(blockTexts: string[]): Promise<ReadText[]> {
    const read = (sentences: string[]) =>
      through(this.#readings, sentences, (texts) => engine.read({ documentId: this.#documentId(), texts }));
    return through(this.blocks, blockTexts, (missing) => readTexts({ read }, missing));
  }

  findPhrases(sentences: string[]): Promise<Phrase[][]> {
    return through(this.phrases, sentences, (texts) => engine.phrases({ documentId: this.#documentId(), texts }));
  }

  async assess(blocks: Block[], genre: Genre | null): Promise<Assessment> {
    const read = await this.readBlocks(blocks.map((block) => block.text));
    const readPassages = (passages: string[]) =>
      through(this.#passages, passages, (texts) => engine.readPassages({ documentId: this.#documentId(), texts }));
    return assess(
      { readPassages },
      blocks.map((block, i) => ({ ...block, ...read[i] })),
      genre,
    );
  }
}
