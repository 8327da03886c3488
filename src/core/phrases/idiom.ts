import idioms from "../../../resources/idioms.json" with { type: "json" };
import type { Span } from "../text/span.ts";
import type { Token } from "../text/token.ts";

/** An idiom's first word may be inflected, and `*` stands for any one word. */
const BY_FIRST_WORD = Map.groupBy(
  idioms.map((idiom) => idiom.split(" ")),
  (words) => words[0],
);

export function findIdioms(tokens: Token[]): Span[] {
  return tokens.flatMap((token, i) => {
    const found = (BY_FIRST_WORD.get(token.lemma) ?? BY_FIRST_WORD.get(token.folded))?.find((words) =>
      words.every((word, k) => k === 0 || word === "*" || word === tokens[i + k]?.folded),
    );
    return found ? [{ start: token.start, end: tokens[i + found.length - 1].end }] : [];
  });
}
