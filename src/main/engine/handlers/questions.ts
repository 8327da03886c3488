import { randomUUID } from "node:crypto";
import type { Api } from "../../../core/api.ts";
import { blocksOf } from "../../../core/document/block.ts";
import { Problem } from "../../../core/problem.ts";
import type { TiedQuestion } from "../../../core/questions/question.ts";
import { tieOf } from "../../../core/questions/tie.ts";
import { writeQuestions } from "../../../core/questions/write.ts";
import { changesOf, printable } from "../../../core/simplify/suggestion.ts";
import { type Parts, writersInUse } from "../parts.ts";

const AT_ONCE = 5;

/** A document's questions in reading order, each tied to the original and to every version as a handout has it. */
export function tiedQuestions({ documents, versions, questions }: Parts, documentId: string): TiedQuestion[] {
  const { doc } = documents.get(documentId);
  const blocks = blocksOf(doc);
  const all = [null, ...versions.list(documentId).map(({ target }) => target)].map((target) => ({
    target,
    changes: target ? changesOf(doc, versions.suggestions(documentId, target), printable) : [],
  }));
  return questions
    .list(documentId)
    .map((question) => {
      const index = blocks.findIndex(({ id }) => id === question.blockId);
      const source = blocks[index]?.text ?? "";
      const ties = all.map(({ target, changes }) => ({
        target,
        ...tieOf(question, changes.find(({ blockId }) => blockId === question.blockId) ?? { source, output: source }),
      }));
      return { index, at: source.indexOf(question.sentence), tied: { ...question, ties } };
    })
    .sort((a, b) => a.index - b.index || a.at - b.at)
    .map(({ tied }) => tied);
}

export function questionHandlers(parts: Parts) {
  const { documents, questions, jobs } = parts;
  return {
    listQuestions: async (documentId) => tiedQuestions(parts, documentId),
    async writeQuestions(documentId) {
      const writers = await writersInUse(parts);
      if (!writers.length)
        throw new Problem("Writing questions needs a model. Get one on the Models page, or add your own questions.");
      const blocks = blocksOf(documents.get(documentId).doc);
      return jobs.start({ kind: "questions", documentId }, async (_report, signal) => {
        const asker = { writers, signal, random: Math.random, spent: { tokens: 0, replies: 0 } };
        const written = await writeQuestions(asker, blocks, questions.list(documentId), AT_ONCE);
        if (!written.length) throw new Problem("No new question passed the checks. Try again, or add your own.");
        for (const question of written) questions.save(documentId, { ...question, id: randomUUID() });
      });
    },
    saveQuestion: async ({ documentId, ...question }) => questions.save(documentId, question),
    deleteQuestion: async ({ documentId, id }) => questions.delete(documentId, id),
  } satisfies Partial<Api>;
}
