import { type Span, spansOf } from "./span.ts";

const QUOTED =
  /“[^“”]+(?:”|$)|(?<![\p{L}\p{N}.,!?])"(?=\S)[^"]+(?:"|$)|(?<![\p{L}\p{N}.,!?])[‘'](?=\p{L})(?:[^‘’']|(?<=\p{L})['’](?=\p{L})){1,600}['’](?!\p{L})/gu;

/** The quotations of a block, marks included. One in double marks that is never closed runs to the end. */
export const findQuotations = (text: string): Span[] => spansOf(text, QUOTED);
