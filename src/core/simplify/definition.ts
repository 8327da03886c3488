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

/** A short definition of each word in its sentence: a language model's if there is one and it keeps to the form, else the dictionary's. */
export async function defineAll(
  asker: Asker,
  uses: { word: string; sentence: string }[],
  dictionary?: Dictionary,
): Promise<(Definition | undefined)[]> {
  const replies = await ask(
    asker,
    uses.map(({ word, sentence }) => ({ ...explainPrompt(sentence, word), temperature: 0, count: 1 })),
  );
  return Promise.all(
    uses.map(async ({ word, sentence }, i): Promise<Definition | undefined> => {
      const [reply] = replies[i];
      const definition = reply?.text
        .trim()
        .replace(/\.$/, "")
        .replace(/^./, (first) => first.toLowerCase());
      if (reply?.finished && PLAIN.test(definition) && !findTerm(definition, word).length)
        return { definition, by: "model", sure: false };
      const entry = await dictionary?.define(word, sentence);
      return entry && { ...entry, by: "dictionary" };
    }),
  );
}
