import type { Api } from "../../core/api.ts";
import type { Target } from "../../core/levels/target.ts";
import { levelCsv } from "../../core/print/csv.ts";
import { glossedOriginal } from "../../core/print/glossed.ts";
import { classPack } from "../../core/print/pack.ts";
import { plainPrintout } from "../../core/print/printout.ts";
import { levelReport } from "../../core/print/report.ts";
import { messageOf } from "../../core/problem.ts";
import { rewritten } from "../../core/simplify/rewrite.ts";
import { type Decision, standing } from "../../core/simplify/suggestion.ts";
import { type Opened, openBytes } from "../formats/file.ts";
import { print } from "../formats/print/print.ts";
import { save } from "../formats/save.ts";
import { type Parts, writersInUse } from "./handlers.ts";
import { packVersion, reportRow, wordBank } from "./packs.ts";
import { readSettings } from "./settings.ts";

const base64 = (bytes: Uint8Array | string): string => Buffer.from(bytes).toString("base64");

/** Adds a file to the library, whole or not at all. */
export function addFile(
  { database, documents, attachments }: Parts,
  { doc, pictures, kind, bytes, notices = [] }: Opened,
) {
  return database.transaction(() => {
    const id = documents.create(doc, notices);
    attachments.addPictures(id, pictures);
    if (kind === "docx" && bytes) attachments.addWordFile(id, bytes);
    return id;
  })();
}

/** Files in and out. */
export function fileHandlers(parts: Parts) {
  const { database, documents, versions, attachments, scorer } = parts;
  const readersFor = (target: Target) => ({ target, known: new Set(readSettings(database).known) });
  function rewritesOf(documentId: string, target: Target | null, decisions: Decision[]) {
    const all = target ? standing(documents.get(documentId).doc, versions.suggestions(documentId, target)) : [];
    return all.filter(({ decision, source, output }) => decisions.includes(decision) && source !== output);
  }
  /** What a class pack takes: all that the teacher has not rejected. */
  const inPack = (documentId: string, target: Target | null) => rewritesOf(documentId, target, ["accepted", "pending"]);

  async function bankOf(documentId: string, target: Target | null) {
    const document = documents.get(documentId);
    const doc = rewritten(document.doc, inPack(documentId, target));
    const readers = readersFor(target ?? document.target);
    const bank = await wordBank(scorer, await writersInUse(parts), doc, readers, attachments.definitions(documentId));
    attachments.define(documentId, bank, "rungs");
    return bank;
  }

  return {
    importDocument: async (file) => addFile(parts, await openBytes(file.name, Buffer.from(file.base64, "base64"))),
    async readPasted({ documentId, html }) {
      const { doc, pictures } = (await import("../formats/html/paste.ts")).readPasted(html);
      attachments.addPictures(documentId, pictures);
      return doc;
    },
    async picture(name) {
      const picture = attachments.picture(name);
      return picture ? `data:${picture.type};base64,${base64(picture.bytes)}` : null;
    },
    async exportVersion({ documentId, target, format, tracked }) {
      const { doc: original } = documents.get(documentId);
      const { paper, author } = readSettings(database);
      const rewrites = rewritesOf(documentId, target, ["accepted"]);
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
      const { doc, keep, credit } = documents.get(documentId);
      const original = { doc, pictures: attachments.pictures(documentId) };
      const source = { title: plainPrintout(original).title, credit, original };
      const { paper } = readSettings(database);
      if (!targets.length) {
        const words = (await bankOf(documentId, null)).filter(({ definition }) => definition.trim());
        return base64(await print(glossedOriginal({ ...source, words }), format, paper));
      }
      const levels = [];
      for (const target of targets)
        levels.push(
          await packVersion(
            scorer,
            { original: doc, keep },
            target,
            inPack(documentId, target),
            await bankOf(documentId, target),
          ),
        );
      return base64(await print(classPack({ ...source, versions: levels }), format, paper));
    },
    async gradeDocument(id) {
      const { title, doc, target, genre } = documents.get(id);
      return reportRow(scorer, title, doc, readersFor(target), genre);
    },
    gradeFile: ({ name, base64: data, target }) =>
      openBytes(name, Buffer.from(data, "base64"))
        .then(({ doc }) => reportRow(scorer, name, doc, readersFor(target)))
        .catch((error) => ({ name, hardWords: [], error: messageOf(error) })),
    exportReport: async ({ rows, format }) =>
      base64(format === "csv" ? levelCsv(rows) : await print(levelReport(rows), format, readSettings(database).paper)),
  } satisfies Partial<Api>;
}
