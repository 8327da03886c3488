import { blocksOf } from "../document/block.ts";
import type { DocNode } from "../document/node.ts";
import { withRewrites } from "../document/rewrite.ts";
import type { Target } from "../levels/target.ts";
import type { Rewrite } from "./rewrite.ts";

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

/** A version is never stored as text: it is the original with those accepted suggestions that still apply. */
export function versionOf(original: DocNode, suggestions: Suggestion[]): DocNode {
  const texts = new Map(blocksOf(original).map((block) => [block.id, block.text]));
  const applied = suggestions.filter(
    ({ decision, blockId, source }) => decision === "accepted" && texts.get(blockId) === source,
  );
  return withRewrites(original, new Map(applied.map(({ blockId, output }) => [blockId, output])));
}
