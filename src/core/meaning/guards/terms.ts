import { contains, sliceOf } from "../../text/span.ts";
import { findTerm } from "../../text/term.ts";
import type { Flag } from "../flag.ts";
import type { Guard } from "./guard.ts";

/** Keep-terms must survive. So must web and mail addresses, and none may be made up. */
export const guardTerms: Guard = ({ source, output, matches, keep }) => {
  const addresses = (passage: typeof source): string[] =>
    passage.tokens.filter((token) => token.kind === "address").map((token) => token.text);
  const lost = [...keep, ...addresses(source)].flatMap((term): Flag[] => {
    const span = findTerm(source.text, term).find((found) => matches.some((match) => contains(match.source, found)));
    if (!span || findTerm(output.text, term).length) return [];
    return [{ kind: "term", message: `“${sliceOf(source.text, span)}” must be kept, and is missing.`, source: span }];
  });
  const invented = addresses(output)
    .filter((address) => !source.text.includes(address))
    .map((address): Flag => ({ kind: "name", message: `The address ${address} is not in the original.` }));
  return [...lost, ...invented];
};
