import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Api } from "../../../core/api.ts";
import { blocksOf } from "../../../core/document/block.ts";
import { MOST_BYTES } from "../../../core/document/limits.ts";
import { parsePlain } from "../../../core/document/plain.ts";
import { assess, readBlocks } from "../../../core/levels/assessment.ts";
import { passagesToGrade } from "../../../core/levels/passage.ts";
import { Problem } from "../../../core/problem.ts";
import { versionOf } from "../../../core/simplify/suggestion.ts";
import { sentencesOf } from "../../../core/text/sentence.ts";
import { openBytes } from "../../formats/file.ts";
import { addFile } from "../add-file.ts";
import { restoreBackup, withBackup } from "../backup.ts";
import type { Parts } from "../parts.ts";
import { readSettings, writeSettings } from "../settings.ts";

const GONE = "This text is no longer in the library.";

export function libraryHandlers(parts: Parts) {
  const { folder, database, documents, shelf, versions, scores, jobs, backup } = parts;
  const stopWorkOn = (ids: string[]) =>
    jobs.cancel(({ about }) => "documentId" in about && ids.includes(about.documentId));

  function forgetOldScores(id: string): void {
    const { doc } = documents.get(id);
    const docs = [doc, ...versions.list(id).map(({ target }) => versionOf(doc, versions.suggestions(id, target)))];
    const texts = docs
      .map(blocksOf)
      .flatMap((blocks) => [
        ...blocks.flatMap((block) => sentencesOf(block.text)),
        ...passagesToGrade(blocks.filter((block) => block.kind === "prose")),
      ]);
    scores.keepOnly(id, texts);
  }

  return {
    listDocuments: async (query) => shelf.list(query),
    createDocument: async () => documents.create(parsePlain("").doc),
    importDocument: async ({ name, base64 }) =>
      addFile(parts, name, await openBytes(name, Buffer.from(base64, "base64"))),
    renameDocument: async ({ id, name }) => documents.rename(id, name),
    duplicateDocument: async (id) => documents.duplicate(id) ?? Promise.reject(new Problem(GONE)),
    async trashDocument({ id, trashed }) {
      await stopWorkOn([id]);
      shelf.trash(id, trashed);
    },
    async deleteDocuments(ids) {
      await stopWorkOn(ids);
      documents.delete(ids);
      await backup.forgetDeleted();
    },
    async gradeDocument(id) {
      if (!shelf.summary(id)?.graded) {
        const [{ doc, genre, revision }, scorer] = [documents.get(id), scores.scorerFor(id)];
        shelf.grade(id, revision, await assess(scorer, await readBlocks(scorer, blocksOf(doc)), genre));
        if (revision) forgetOldScores(id);
      }
      return shelf.summary(id) ?? Promise.reject(new Problem(GONE));
    },
    async backUp() {
      const bytes = await withBackup(database, folder, (path) => readFile(path));
      if (bytes.length > MOST_BYTES)
        throw new Problem("This library is too large to back up from the window. Run `rungs library backup FILE`.");
      return bytes.toString("base64");
    },
    async restoreBackup(file) {
      const { damage } = readSettings(database);
      const source = file ? Buffer.from(file.base64, "base64") : join(folder, basename(damage?.backup ?? ""));
      const added = await restoreBackup(database, folder, source);
      writeSettings(database, { damage: null });
      return added;
    },
  } satisfies Partial<Api>;
}
