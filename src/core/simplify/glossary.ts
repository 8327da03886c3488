import { editsBetween } from "../text/diff.ts";
import { overlaps } from "../text/span.ts";
import { findTerm } from "../text/term.ts";

/** How earlier paragraphs put each hard word, so that later ones can put it the same way. */
export class Glossary {
  /** From a hard word to its replacement, or to itself if it was kept. */
  readonly #choices = new Map<string, string>();

  /** Notes what became of `hardWords` in a chosen rewrite. The first choice for a word stands. */
  learn(source: string, output: string, hardWords: string[]): void {
    const edits = editsBetween(source, output);
    for (const word of hardWords.filter((hard) => !this.#choices.has(hard))) {
      const [place] = findTerm(source, word);
      const swap =
        place && edits.find((edit) => overlaps(edit, place) && edit.end - edit.start === place.end - place.start);
      if (findTerm(output, word).length) this.#choices.set(word, word);
      else if (swap?.text.trim() && swap.text.split(" ").length <= 2) this.#choices.set(word, swap.text.toLowerCase());
    }
  }

  kept(): string[] {
    return [...this.#choices.keys()].filter((word) => this.isKept(word));
  }

  isKept(word: string): boolean {
    return this.#choices.get(word) === word;
  }

  /** How many of the source's words a rewrite puts in some third way: neither as the source nor as earlier paragraphs do. */
  departures(source: string, output: string): number {
    const lower = source.toLowerCase();
    const has = (text: string, term: string): boolean => findTerm(text, term).length > 0;
    return [...this.#choices].filter(
      ([word, choice]) => lower.includes(word) && has(source, word) && !has(output, choice) && !has(output, word),
    ).length;
  }
}
