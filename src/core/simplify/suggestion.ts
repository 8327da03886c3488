import { type Block, blocksOf } from "../document/block.ts";
import type { DocNode } from "../document/node.ts";
import type { Target } from "../levels/target.ts";
import { applyEdits, moved } from "../text/diff.ts";
import { overlaps, shifted, sliceOf } from "../text/span.ts";
import { movesAny } from "./pinned.ts";
import { type Change, type Part, type Rewrite, rewritten } from "./rewrite.ts";

export const DECISIONS = ["pending", "accepted", "rejected"] as const;
export type Decision = (typeof DECISIONS)[number];

export interface DecidedPart extends Part {
  decision: Decision;
}

/** A rewrite in a saved document. Its measures are of the parts that are not rejected. */
export interface Suggestion extends Omit<Rewrite, "parts" | "output" | "flags"> {
  documentId: string;
  target: Target;
  parts: DecidedPart[];
  /** The models that wrote it. Empty if the user did. */
  writtenBy: string;
  /** Set while only some of its sentences have been simplified. */
  partial?: boolean;
}

/** Which parts a text takes. */
export type Taking = (part: DecidedPart) => boolean;
export const accepted: Taking = ({ decision }) => decision === "accepted";
export const proposed: Taking = ({ decision }) => decision !== "rejected";
/** A handout takes no flagged sentence that the teacher has not accepted. */
export const printable: Taking = (part) => accepted(part) || (proposed(part) && !part.flags.length);

type Parted = Pick<Suggestion, "blockId" | "source" | "parts">;

export const changedParts = ({ source, parts }: Parted): DecidedPart[] =>
  parts.filter((part) => part.text !== sliceOf(source, part));

export const openParts = (suggestion: Suggestion): DecidedPart[] =>
  changedParts(suggestion).filter(({ decision }) => decision === "pending");

/** The block with some of its parts made. The flags' spans are into the whole block. */
export function changeOf(suggestion: Parted, taking: Taking): Change {
  const { blockId, source } = suggestion;
  const parts = changedParts(suggestion).filter(taking);
  // A sentence that the user deleted takes its space along.
  const edits = parts.map((part) => (part.text || source[part.end] !== " " ? part : { ...part, end: part.end + 1 }));
  const flags = parts.flatMap((part) =>
    part.flags.map((flag) => ({
      ...flag,
      source: flag.source && shifted(flag.source, part.start),
      output: flag.output && shifted(flag.output, moved(part.start, edits)),
    })),
  );
  return { blockId, source, output: applyEdits(source, edits), flags };
}

/** A suggestion is out of date once its block reads otherwise, or the user locks words that it changes. */
export const isCurrent = (suggestion: Suggestion, block?: Block): boolean =>
  block?.text === suggestion.source &&
  !(block.locked.length && movesAny(block.locked, block.text, changeOf(suggestion, proposed).output));

export function standing(original: DocNode, suggestions: Suggestion[]): Suggestion[] {
  const blocks = new Map(blocksOf(original).map((block) => [block.id, block]));
  return suggestions.filter((suggestion) => isCurrent(suggestion, blocks.get(suggestion.blockId)));
}

export const changesOf = (original: DocNode, suggestions: Suggestion[], taking: Taking): Change[] =>
  standing(original, suggestions)
    .map((suggestion) => changeOf(suggestion, taking))
    .filter(({ source, output }) => source !== output);

/** A version is never stored as text: it is the original with those of its suggestions that still apply. */
export const versionOf = (original: DocNode, suggestions: Suggestion[], taking = accepted): DocNode =>
  rewritten(original, changesOf(original, suggestions, taking));

/** `top`, and those of `base` that none of it overlaps, in order. */
export const overlaid = (base: DecidedPart[], top: DecidedPart[]): DecidedPart[] =>
  [...base.filter((part) => !top.some((other) => overlaps(part, other))), ...top].sort((a, b) => a.start - b.start);
