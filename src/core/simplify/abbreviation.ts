import { articleFor } from "../text/article.ts";
import { applyEdits } from "../text/diff.ts";
import { contains, spanOfMatch, spansOf } from "../text/span.ts";
import { closedIn } from "./pinned.ts";

const DEFINED = /((?:[\p{L}\d'’-]+ ){1,8})\((\p{Lu}[\p{L}\d-]{0,7}\p{Lu}\d?)(s?)\)/gu;

/** The shortest end of `words` that has the abbreviation's letters in order, the first at the start of a word (Schwartz and Hearst, 2003). */
function longForm(words: string, short: string): string | undefined {
  const lower = words.toLowerCase();
  const [first, ...rest] = short.toLowerCase().replaceAll("-", "");
  let at = lower.length;
  for (const letter of rest.reverse()) {
    at = at > 0 ? lower.lastIndexOf(letter, at - 1) : -1;
    if (at < 0) return undefined;
  }
  const start = spansOf(lower.slice(0, at), /(?<=^| )\S/g).findLast((span) => lower[span.start] === first)?.start;
  const long = start === undefined ? "" : words.slice(start);
  return long.length > short.length && long.split(" ").length <= short.length + 2 ? long : undefined;
}

/** From each abbreviation that a text defines to its words. A plural is known only if that is what was defined. */
export function abbreviationsIn(text: string): Map<string, string> {
  const found = new Map<string, string>();
  for (const [, words, short, plural] of text.matchAll(DEFINED)) {
    const long = longForm(words.trim(), short);
    // A capital that only opens the sentence is not part of the term.
    const term = long && /^\p{Lu}\p{Ll}+[ -]\P{Lu}+$/u.test(long) ? long[0].toLowerCase() + long.slice(1) : long;
    if (term && !found.has(short + plural)) found.set(short + plural, term);
  }
  return found;
}

/** The text with its abbreviations in full, except in brackets, quotations, compounds and pinned words. */
export function spellOut(text: string, abbreviations: ReadonlyMap<string, string>, pinned: string[] = []): string {
  const closed = closedIn(text, pinned);
  const uses = text.matchAll(
    /(?<![\p{L}\d/-])(?:([Aa])n? )?(\p{Lu}[\p{L}\d]*(?:-[\p{Lu}\d]+)?)(?![\p{L}\d/'’-]| \()/gu,
  );
  const edits = [...uses].flatMap((use) => {
    const [, article, short] = use;
    const long = abbreviations.get(short);
    if (!long || closed.some((span) => contains(span, spanOfMatch(use)))) return [];
    const words = article ? `${article}${articleFor(long).slice(1)} ${long}` : long;
    const opens = /(?:^|[.?!] )$/.test(text.slice(Math.max(0, use.index - 3), use.index));
    return [{ ...spanOfMatch(use), text: opens ? words[0].toUpperCase() + words.slice(1) : words }];
  });
  return applyEdits(text, edits);
}
