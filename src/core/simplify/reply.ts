import { endsSentence } from "../document/wrap.ts";
import type { Reply } from "../ports.ts";
import { sentencesOf } from "../text/sentence.ts";
import { wordsOf } from "../text/word.ts";

const THINKING = /^[\s\S]*(?:<\/think>|<channel\|>)/;
const PREAMBLE =
  /^(?:(?:sure|okay|certainly|of course)[,!.]\s*)?(?:here(?:'s|’s| is| are)[^:\n]{0,90}|(?:the )?(?:simplified|simple|rewritten|rewrite)[^:.\n]{0,30}|[AB][12]):\s*/i;
/** Talk about the task or the text, rather than the text. */
const META =
  /\b(?:the (?:text|sentence|passage|paragraph|rewrite|original)|this (?:text|sentence|passage|paragraph)|simple english|in simple(?:r)? (?:terms|words)|hard (?:words|parts)|let me know|as an ai|i(?:'m| am) sorry|i can(?:not|'t) (?:help|assist))\b/gi;
const DEBRIS = /[<>{}|#*_`\\\uFFFD]|\.\.\.|…|\p{Extended_Pictographic}|[^\P{L}\p{Script=Latin}]/gu;

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Models write straight marks. If the source has curly ones, so must the rewrite. */
function withTypography(text: string, source: string): string {
  const apostrophes = /[‘’]/.test(source) ? text.replace(/(^|[\s("“])'(?=\p{L})/gu, "$1‘").replaceAll("'", "’") : text;
  return /[“”]/.test(source) ? apostrophes.replace(/(^|[\s(])"/g, "$1“").replaceAll('"', "”") : apostrophes;
}

function isWhole(text: string, source: string): boolean {
  const unpaired = (part: string): string => `${count(part, /["“”]/g) % 2} ${count(part, /\(/g) - count(part, /\)/g)}`;
  const sentences = sentencesOf(text);
  const asks = (part: string): boolean => part.includes("?");
  return (
    wordsOf(text).length > 0 &&
    (/^\P{Ll}/u.test(text) || /^\p{Ll}/u.test(source)) &&
    unpaired(text) === unpaired(source) &&
    (endsSentence(text) || !endsSentence(source)) &&
    // A question that comes back as a statement has been answered, not rewritten.
    (asks(text) || !asks(source)) &&
    sentences.length - new Set(sentences).size <= sentencesOf(source).length - new Set(sentencesOf(source)).size
  );
}

/**
 * The rewrite that a reply holds, as one line of plain text. Thinking, a preamble, Markdown emphasis and wrapping quotation
 * marks are taken off. Undefined if it is cut off, loops, or has anything else that is not the source's.
 */
export function rewriteIn(reply: Pick<Reply, "text" | "finished">, source: string): string | undefined {
  if (!reply.finished) return undefined;
  let text = reply.text.replace(THINKING, "").trim();
  if (!PREAMBLE.test(source)) text = text.replace(PREAMBLE, "");
  if (!source.includes("*")) text = text.replace(/\*+([^*\n]+)\*+/g, "$1");
  if (/\n\s*(?:[-•]|\d+[.)]|note\b)/i.test(`\n${text}`) && !/^(?:[-•]|\d+[.)]|note\b)/i.test(source)) return undefined;
  text = text.replace(/\s+/g, " ");
  if (!/^["“]/.test(source)) text = text.replace(/^["“]([^"“”]+)["”]$/, "$1");
  const foreign = [...(text.match(META) ?? []), ...(text.match(DEBRIS) ?? [])];
  if (foreign.some((part) => !source.toLowerCase().includes(part.toLowerCase()))) return undefined;
  return isWhole(text, source) ? withTypography(text, source) : undefined;
}

/** The labelled lines of a reply that holds several levels. A last line that was cut off is marked so. */
export function linesIn(reply: Reply): Reply[] {
  const lines = Array.from(
    reply.text.replace(THINKING, "").matchAll(/^\W*[AB][12]\W*:\**\s*(.+)$/gm),
    (match) => match[1],
  );
  return lines.map((text, i) => ({ ...reply, text, finished: reply.finished || i < lines.length - 1 }));
}
