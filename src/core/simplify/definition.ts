import type { Dictionary } from "../ports.ts";
import { findTerm } from "../text/term.ts";
import { explainPrompt } from "./prompts.ts";
import { type Asker, ask } from "./task.ts";

export interface Definition {
  definition: string;
  by: "model" | "dictionary";
  /** False if a person should check it. */
  sure: boolean;
}

/** Lower-case words only, so that it can hold no name or number. */
const PLAIN = /^\p{Ll}[\p{Ll}' ,-]{3,80}$/u;

/**
 * A short definition of each word in its sentence: the dictionary's where it is sure of the sense, else a language model's if
 * that keeps to the form, else the dictionary's best guess.
 */
export async function defineAll(
  asker: Asker,
  uses: { word: string; sentence: string }[],
  dictionary?: Dictionary,
): Promise<(Definition | undefined)[]> {
  const entries = await Promise.all(uses.map(({ word, sentence }) => dictionary?.define(word, sentence)));
  const replies = await ask(
    asker,
    uses.map(({ word, sentence }, i) => ({
      ...explainPrompt(sentence, word),
      temperature: 0,
      count: Number(!entries[i]?.sure),
    })),
  );
  return uses.map(({ word }, i): Definition | undefined => {
    const [[reply], entry] = [replies[i], entries[i]];
    const definition = reply?.text
      .trim()
      .replace(/\.$/, "")
      .replace(/^./, (first) => first.toLowerCase());
    if (reply?.finished && PLAIN.test(definition) && !findTerm(definition, word).length)
      return { definition, by: "model", sure: false };
    return entry && { ...entry, by: "dictionary" };
  });
}
