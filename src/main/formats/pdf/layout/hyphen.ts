import { zipf } from "../../../../core/text/lexicon.ts";
import { baseForms, fold } from "../../../../core/text/word.ts";

const COMPOUND = /\p{L}+(?:-\p{L}+)*/gu;
/** These keep their hyphen before a word, unless the whole is known without one. */
const PREFIX = /^(?:self|non|well|half|anti|semi|cross|all|[a-z])$/;
/** Words in their own right that more often end, or begin, a longer one. */
const ENDING =
  /^(?:ing|ings|ed|er|ers|es|ly|al|ness|less|able|ful|ment|ments|ion|ions|ism|ist|ic|ate|ity|ive|ous|ant|ent|age|ship|hood|ward|wards|some|man|men)$/;
const BEGINNING =
  /^(?:re|un|in|im|de|dis|mis|con|com|pro|per|pre|sub|inter|trans|over|under|out|be|en|micro|hydro|photo|bio|geo)$/;

/** The folded words of some lines, and each pair that a hyphen joins within a line. */
export function vocabularyOf(lines: Iterable<string>): Set<string> {
  const words = new Set<string>();
  let broken = false;
  for (const line of lines) {
    const whole =
      fold(line)
        .match(COMPOUND)
        ?.slice(broken ? 1 : 0, line.endsWith("-") ? -1 : undefined) ?? [];
    for (const compound of whole)
      for (const [i, part] of compound.split("-").entries())
        words.add(part).add(
          compound
            .split("-", i + 1)
            .slice(-2)
            .join("-"),
        );
    broken = line.endsWith("-");
  }
  return words;
}

/**
 * What stands between the last word of a line and the first of the next: a space, nothing, or "mend", which is nothing,
 * and the hyphen goes too. The document's own spelling decides, then the word list.
 */
export function seamOf(end: string, start: string, vocabulary: Set<string>): " " | "" | "mend" {
  if (/^(?:https?:|www\.)\S*[-/_=?&]$/.test(end)) return start.match(/[/.=-]\w/) || !end.endsWith("/") ? "" : " ";
  if (/\S[–—/]$/.test(end) || /^—\S/.test(start)) return "";
  if (!/[^\s-]-$/.test(end)) return " ";
  const [head, tail] = [/\p{L}*(?=-$)/u.exec(end.slice(-60))?.[0], /^\p{L}*/u.exec(start)?.[0]];
  if (!head || !tail) return "";
  const [a, b] = [fold(head), fold(tail)];
  if (vocabulary.has(`${a}-${b}`) || (/^\p{Lu}/u.test(tail) && /\p{Ll}/u.test(head + tail) && !vocabulary.has(a + b)))
    return "";
  if (vocabulary.has(a + b)) return "mend";
  const isWord = (word: string): boolean => zipf(word) >= (word.length > 3 ? 2 : 3.6);
  const known = Math.max(...baseForms(a + b).map(zipf));
  if (!known && /^(?:and|or)$/.test(b) && b === start) return " ";
  if (PREFIX.test(a)) return known >= 2.5 && a.length > 1 ? "mend" : "";
  const compound = isWord(a) && isWord(b) && !ENDING.test(b) && !BEGINNING.test(a);
  return compound && (known < 1.7 || /\p{L}-\p{L}/u.test(`${end} ${start}`)) ? "" : "mend";
}
