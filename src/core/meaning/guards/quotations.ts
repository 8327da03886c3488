import { applyEdits } from "../../text/diff.ts";
import { findQuotations } from "../../text/quotation.ts";
import { sentencesOf } from "../../text/sentence.ts";
import { contains, sliceOf } from "../../text/span.ts";
import { wordsOf } from "../../text/word.ts";
import type { Flag } from "../flag.ts";
import type { Passage } from "../passage.ts";
import type { Guard } from "./guard.ts";

const spaced = (text: string): string => ` ${wordsOf(text).join(" ")} `;

const FIRST_PERSON = /^(?:i|me|my|we|our)(?:'|$)/;

/** Where the writer, not somebody quoted, says "I" or "we". */
function ownVoice({ text, tokens }: Passage): Passage["tokens"] {
  const quotations = findQuotations(text);
  return tokens.filter((token) => FIRST_PERSON.test(token.folded) && !quotations.some((span) => contains(span, token)));
}

/** Whatever stands in quotation marks must be the source's own words. Reported speech is free, but must be reported. */
export const guardQuotations: Guard = ({ source, output }) => {
  const quotations = findQuotations(source.text).map((span) => sliceOf(source.text, span));
  // A quotation that the speaker's name interrupts may be joined up.
  const spoken = spaced(quotations.join(" "));
  const written = spaced(source.text);
  const unspoken = spaced(
    applyEdits(
      source.text,
      findQuotations(source.text).map((span) => ({ ...span, text: " " })),
    ),
  );
  // A sentence with its start or end cut off can say something else.
  const sentences = quotations.flatMap(sentencesOf).map(spaced);
  const isWhole = (words: string): boolean =>
    spoken.includes(words) &&
    sentences.some((first) => words.startsWith(first)) &&
    sentences.some((last) => words.endsWith(last));
  const altered = findQuotations(output.text).filter((span) => {
    const words = spaced(sliceOf(output.text, span));
    // A few words may be quoted as a term, unless they are cut out of what somebody said.
    const term = words.trim().split(" ").length <= 3 && unspoken.includes(words);
    return !isWhole(words) && !term && !(!quotations.length && written.includes(words));
  });
  const unmarked = ownVoice(source).length
    ? []
    : ownVoice(output).filter((token) => spoken.includes(` ${token.folded} `));
  const flag = (span: Flag["output"], message: string): Flag => ({ kind: "quotation", message, output: span });
  return [
    ...altered.map((span) =>
      flag(span, `These words are in quotation marks, but are not the original's: ${sliceOf(output.text, span)}`),
    ),
    ...unmarked
      .slice(0, 1)
      .map((token) => flag(token, `A quotation lost its marks, so “${token.text}” now seems to be the writer.`)),
  ];
};
