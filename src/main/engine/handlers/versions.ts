import { randomInt } from "node:crypto";
import pLimit from "p-limit";
import type { Api } from "../../../core/api.ts";
import { type Block, blocksOf } from "../../../core/document/block.ts";
import { Problem } from "../../../core/problem.ts";
import { groupOf } from "../../../core/settings.ts";
import {
  blank,
  carriedOver,
  type Reviser,
  withParts,
  withRewrite,
  withWords,
} from "../../../core/simplify/revision.ts";
import type { Rewrite } from "../../../core/simplify/rewrite.ts";
import { Simplifier } from "../../../core/simplify/simplifier.ts";
import { changeOf, isCurrent, proposed, type Suggestion, standing } from "../../../core/simplify/suggestion.ts";
import { unitsOf } from "../../../core/simplify/unit.ts";
import { overlaps, type Span } from "../../../core/text/span.ts";
import { plural } from "../../../core/units.ts";
import { type Parts, termsFor, writersInUse } from "../parts.ts";
import { rewriteDocument, writersNamed } from "../rewrites.ts";
import { readSettings } from "../settings.ts";
import type { Version } from "../versions.ts";

const DECIDED = { accepted: "Accepted", rejected: "Rejected", pending: "Reopened" };

/** The whole sentences of a block that a span touches, as a block of their own. */
function pieceOf(block: Block | undefined, span: Span): (Block & { offset: number })[] {
  const units = unitsOf(block?.text ?? "").filter((unit) => overlaps(unit, span));
  if (!block || !units.length) return [];
  return [{ ...block, text: block.text.slice(units[0].start, units.at(-1)?.end), offset: units[0].start }];
}

export function versionHandlers(parts: Parts) {
  const { database, documents, versions, jobs, scorer, events } = parts;
  /** A change reads a suggestion, measures and writes, so no two may overlap. */
  const inTurn = pLimit(1);

  function open({ documentId, target }: Version) {
    const document = documents.get(documentId);
    const reviser: Reviser = { documentId, target, scorer, keep: termsFor(parts, document) };
    return { ...document, reviser, blocks: new Map(blocksOf(document.doc).map((block) => [block.id, block])) };
  }

  function announce({ documentId, target }: Version, suggestions: Suggestion[] = [], removed: string[] = []): void {
    const unfinished = versions.list(documentId).some((version) => version.target === target && version.unfinished);
    events.revised({ documentId, target, unfinished, suggestions, removed });
  }

  const write: typeof versions.write = (version, label, suggestions, options) => {
    versions.write(version, label, suggestions, options);
    announce(version, suggestions, options?.removed);
  };

  function current(version: Version, block: Block): Suggestion | undefined {
    const suggestion = versions.suggestion(version, block.id);
    return suggestion && isCurrent(suggestion, block) ? suggestion : undefined;
  }

  /** A whole block's rewrite. Sentences that the user has dealt with meanwhile stay as they are. */
  async function asSuggestion(
    reviser: Reviser,
    block: Block,
    rewrite: Rewrite,
    writtenBy: string,
  ): Promise<Suggestion> {
    const { output: _, flags: __, ...rest } = rewrite;
    const { documentId, target } = reviser;
    const pending = rewrite.parts.map((part) => ({ ...part, decision: "pending" as const }));
    const suggestion = { ...rest, documentId, target, writtenBy, parts: pending };
    const earlier = versions.suggestion(reviser, block.id);
    const own = earlier ? carriedOver(earlier, block) : [];
    return own.length ? withParts(reviser, suggestion, own) : suggestion;
  }

  return {
    async simplify({ only, aim, ...version }) {
      const settings = readSettings(database);
      const { effort, method, explain, dials, useDials } = settings;
      const writers = useDials || method === "controlled" ? [] : await writersInUse(parts);
      if (jobs.list().some((job) => job.about.kind === "simplify"))
        throw new Problem("Rungs is already simplifying a text. Wait for it to finish, or cancel it.");
      const { doc, blocks, reviser, topic, preset } = open(version);
      const pieces = only?.flatMap(({ blockId, ...span }) => pieceOf(blocks.get(blockId), span));
      if (pieces?.length === 0) throw new Problem("Select part of a paragraph. Headings are never rewritten.");
      const done = standing(doc, versions.suggestions(version.documentId, version.target)).filter(
        ({ partial }) => !partial,
      );
      const seen = new Map(pieces?.map(({ id }) => [id, JSON.stringify(versions.suggestion(version, id))]));
      const writtenBy = writersNamed(writers).join(", ");

      async function take(rewrite: Rewrite, first: boolean): Promise<void> {
        const block = open(version).blocks.get(rewrite.blockId);
        if (!block || block.text !== blocks.get(block.id)?.text) return;
        const piece = pieces?.find(({ id }) => id === block.id);
        if (piece && seen.get(block.id) !== JSON.stringify(versions.suggestion(version, block.id))) return;
        const base = current(version, block) ?? blank(reviser, block);
        const partial = base.partial && piece?.text !== block.text;
        const suggestion = piece
          ? await withRewrite(
              reviser,
              { ...base, writtenBy, partial },
              aim ? { ...rewrite, parts: [] } : rewrite,
              piece.offset,
            )
          : await asSuggestion(reviser, block, rewrite, writtenBy);
        write(version, aim ? "Looked for simpler words" : piece ? "Simplified a passage" : "Simplified", [suggestion], {
          joins: !first,
        });
      }

      versions.setUnfinished(version, only ? undefined : true);
      announce(version);
      return jobs.start({ kind: "simplify", ...version }, async (report, signal) => {
        const rewrites = rewriteDocument([...blocks.values()], {
          ...{ scorer, writers, report, signal, effort, method, explain, preset, keep: reviser.keep, only: pieces },
          finished: done.filter(({ blockId }) => !seen.has(blockId)).map((one) => changeOf(one, proposed)),
          target: aim ?? version.target,
          known: groupOf(settings).known,
          topic: topic ?? undefined,
          dials: useDials ? dials : undefined,
          seed: only ? randomInt(2 ** 31) : 0,
        });
        let count = 0;
        for await (const rewrite of rewrites) await inTurn(take, rewrite, count++ === 0);
        versions.setUnfinished(version, only ? undefined : false);
        announce(version);
      });
    },
    async preview({ sentence, ...options }) {
      const block: Block = { id: "", kind: "prose", text: sentence, verbatim: [], pinned: [], locked: [] };
      return (await new Simplifier(scorer, [], { ...options, target: "B1" }).rewrite(block)).output;
    },
    decide: ({ parts: chosen, decision, ...version }) =>
      inTurn(async () => {
        const { reviser } = open(version);
        const changed: Suggestion[] = [];
        for (const [blockId, own] of Map.groupBy(chosen, (part) => part.blockId)) {
          const before = versions.suggestion(version, blockId);
          if (!before) continue;
          // The words are named too, so that a decision never falls on a wording that the user has not seen.
          const decided = before.parts.map((part) =>
            own.some(({ start, text }) => start === part.start && text === part.text) ? { ...part, decision } : part,
          );
          const after = { ...before, parts: decided };
          const same = changeOf(after, proposed).output === changeOf(before, proposed).output;
          changed.push(same ? after : await withParts(reviser, after, []));
        }
        write(version, `${DECIDED[decision]} ${plural(chosen.length, "sentence")}`, changed);
      }),
    reword: ({ blockId, source, edits, own, ...version }) =>
      inTurn(async () => {
        const { blocks, reviser } = open(version);
        const block = blocks.get(blockId);
        if (block?.text !== source) throw new Problem("The original of this paragraph has changed. Look at it again.");
        let suggestion = current(version, block);
        for (const edit of edits)
          suggestion = await withWords(
            reviser,
            suggestion ?? blank(reviser, block),
            edit,
            own ? "accepted" : "pending",
          );
        if (suggestion && !isCurrent(suggestion, block))
          throw new Problem("Some of these words are locked. Unlock them in the original first.");
        if (suggestion) write(version, own ? "Edited" : "Chose another wording", [suggestion]);
      }),
    history: async (version) => versions.history(version),
    restoreStep: ({ step, ...version }) =>
      inTurn(() => {
        const { suggestions, removed } = versions.backTo(version, step);
        write(version, `Went back to step ${step}`, suggestions, { removed });
      }),
    async deleteVersion({ documentId, target }) {
      await jobs.cancel(
        ({ about }) => about.kind === "simplify" && about.documentId === documentId && about.target === target,
      );
      versions.delete({ documentId, target });
    },
  } satisfies Partial<Api>;
}
