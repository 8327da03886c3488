import { blocksOf } from "../document/block.ts";
import type { DocNode } from "../document/node.ts";
import type { Target } from "../levels/target.ts";
import { type Rewrite, rewritten } from "./rewrite.ts";

export const DECISIONS = ["pending", "accepted", "rejected"] as const;
export type Decision = (typeof DECISIONS)[number];

/** A rewrite in a saved document. It applies only while its block still reads as `source`. */
export interface Suggestion extends Rewrite {
  documentId: string;
  target: Target;
  decision: Decision;
  /** The models that wrote it. */
  writtenBy: string;
}

/** The suggestions whose block still reads as it did. */
export function standing(original: DocNode, suggestions: Suggestion[]): Suggestion[] {
  const texts = new Map(blocksOf(original).map((block) => [block.id, block.text]));
  return suggestions.filter(({ blockId, source }) => texts.get(blockId) === source);
}

/** A version is never stored as text: it is the original with those accepted suggestions that still apply. */
export const versionOf = (original: DocNode, suggestions: Suggestion[]): DocNode =>
  rewritten(
    original,
    standing(original, suggestions).filter(({ decision }) => decision === "accepted"),
  );
