import type { Scorer } from "../../core/ports.ts";
import { Child, Crash } from "./child.ts";

/** A long text goes in parts, so that the sentence being typed never waits for all of it. */
const TEXTS_A_CALL = 16;

/** The scorers, running in a child process. A call that a crash interrupts is made once more. */
export function childScorer(): Scorer & AsyncDisposable {
  const child = new Child<Scorer>(
    "scorer.js",
    "The part of Rungs that measures levels stopped. Your text is safe. Close other programs and try again; `rungs doctor` tests this part.",
  );
  let stopped = false;
  const call: typeof child.call = async (use) => {
    if (stopped) throw new Error("The scorer has been stopped.");
    return child
      .call(use)
      .catch((error) => (error instanceof Crash && !stopped ? child.call(use) : Promise.reject(error)));
  };
  async function inParts<Result>(
    texts: string[],
    use: (scorer: Scorer, part: string[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    for (let from = 0; from < texts.length; from += TEXTS_A_CALL)
      results.push(...(await call((scorer) => use(scorer, texts.slice(from, from + TEXTS_A_CALL)))));
    return results;
  }
  return {
    read: (sentences) => inParts(sentences, (scorer, part) => scorer.read(part)),
    readPassages: (passages) => inParts(passages, (scorer, part) => scorer.readPassages(part)),
    phrases: (sentence) => call((scorer) => scorer.phrases(sentence)),
    compare: (source, output, options) => call((scorer) => scorer.compare(source, output, options)),
    similarity: (a, b) => call((scorer) => scorer.similarity(a, b)),
    draft: (orders) => call((scorer) => scorer.draft(orders)),
    [Symbol.asyncDispose]() {
      stopped = true;
      return child.stop();
    },
  };
}
