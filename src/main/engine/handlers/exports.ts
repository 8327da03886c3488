import type { Api, BankEntry } from "../../../core/api.ts";
import type { Target } from "../../../core/levels/target.ts";
import { levelCsv } from "../../../core/print/csv.ts";
import { glossedOriginal } from "../../../core/print/glossed.ts";
import { classPack, type PackVersion } from "../../../core/print/pack.ts";
import { plainPrintout } from "../../../core/print/printout.ts";
import { levelReport, type ReportRow } from "../../../core/print/report.ts";
import { type Change, rewritten } from "../../../core/simplify/rewrite.ts";
import { accepted, changesOf, printable, proposed, type Taking } from "../../../core/simplify/suggestion.ts";
import { print } from "../../formats/print/print.ts";
import { save } from "../../formats/save.ts";
import { packVersion, reportRow, wordBank } from "../packs.ts";
import { type Parts, readersFor, termsFor, writersInUse } from "../parts.ts";
import { readSettings } from "../settings.ts";
import { tiedQuestions } from "./questions.ts";

const base64 = (bytes: Uint8Array | string): string => Buffer.from(bytes).toString("base64");

export function exportHandlers(parts: Parts) {
  const { database, documents, versions, attachments, scorer, scores } = parts;
  const changesIn = (documentId: string, target: Target | null, taking: Taking): Change[] =>
    target ? changesOf(documents.get(documentId).doc, versions.suggestions(documentId, target), taking) : [];

  async function bankOf(documentId: string, target: Target | null): Promise<BankEntry[]> {
    const document = documents.get(documentId);
    const doc = rewritten(document.doc, changesIn(documentId, target, printable));
    const readers = readersFor(parts, target ?? document.target);
    const bank = await wordBank(scorer, await writersInUse(parts), doc, readers, attachments.definitions(documentId));
    attachments.define(documentId, bank, "rungs");
    return bank;
  }

  return {
    async exportVersion({ documentId, target, format, tracked }) {
      const { doc: original } = documents.get(documentId);
      const { paper, author } = readSettings(database);
      const rewrites = changesIn(documentId, target, tracked ? proposed : accepted);
      const contents = { doc: rewritten(original, rewrites), pictures: attachments.pictures(documentId) };
      const word = format === "docx" ? attachments.wordFile(documentId) : undefined;
      return base64(
        await save(format, contents, { word, paper, tracked: tracked ? { author, original, rewrites } : undefined }),
      );
    },
    wordBank: ({ documentId, target }) => bankOf(documentId, target),
    define: async ({ documentId, word, definition }) =>
      attachments.define(documentId, [{ word, definition, sure: true }], "teacher"),
    async exportPack({ documentId, targets, format }) {
      const document = documents.get(documentId);
      const original = { doc: document.doc, pictures: attachments.pictures(documentId) };
      const source = { title: plainPrintout(original).title, credit: document.credit, original };
      const { paper } = readSettings(database);
      if (!targets.length) {
        const words = (await bankOf(documentId, null)).filter(({ definition }) => definition.trim());
        return base64(await print(glossedOriginal({ ...source, words }), format, paper));
      }
      const questions = tiedQuestions(parts, documentId).filter(({ question }) => question.trim());
      const text = { original: document.doc, keep: termsFor(parts, document), genre: document.genre };
      const levels: PackVersion[] = [];
      for (const target of targets) {
        const bank = await bankOf(documentId, target);
        const level = await packVersion(scorer, text, target, changesIn(documentId, target, printable), bank);
        for (const [i, { blockId, ties }] of questions.entries())
          if (!(ties.find((tie) => tie.target === target) ?? ties[0]).answers)
            level.facts.push({ blockId, message: `This handout may no longer answer question ${i + 1}.` });
        levels.push(level);
      }
      return base64(await print(classPack({ ...source, versions: levels, questions }), format, paper));
    },
    async exportReport({ ids, failures, format }) {
      const rows: ReportRow[] = [];
      for (const id of ids) {
        const { file, title, doc, target, genre } = documents.get(id);
        rows.push(await reportRow(scores.scorerFor(id), file ?? title, doc, readersFor(parts, target), genre));
      }
      rows.push(...failures.map((failure) => ({ ...failure, hardWords: [] })));
      return base64(
        format === "csv" ? levelCsv(rows) : await print(levelReport(rows), format, readSettings(database).paper),
      );
    },
  } satisfies Partial<Api>;
}
