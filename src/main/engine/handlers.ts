import { randomInt } from "node:crypto";
import type { Database } from "better-sqlite3";
import type { Api, Events } from "../../core/api.ts";
import { blocksOf } from "../../core/document/block.ts";
import { parsePlain } from "../../core/document/plain.ts";
import { passagesToGrade } from "../../core/levels/passage.ts";
import { choicesFor } from "../../core/phrases/choice.ts";
import type { Scorer, Writer } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import { Simplifier } from "../../core/simplify/simplifier.ts";
import { type Suggestion, standing, versionOf } from "../../core/simplify/suggestion.ts";
import { sentencesOf } from "../../core/text/sentence.ts";
import { decode } from "../formats/file.ts";
import { parseWordList } from "../formats/word-list.ts";
import { serverWriter } from "../inference/server.ts";
import type { LocalWriters } from "../inference/writer-client.ts";
import { catalogueFor } from "../models/catalogue.ts";
import type { ModelLibrary } from "../models/library.ts";
import type { Attachments } from "./attachments.ts";
import type { Documents } from "./documents.ts";
import type { Jobs } from "./jobs.ts";
import { rewriteDocument, writersNamed } from "./rewrites.ts";
import type { Scores } from "./scores.ts";
import { readSettings, writeSettings } from "./settings.ts";
import type { Versions } from "./versions.ts";

/** What the handlers work with. Each feature's handlers name the parts that they need. */
export interface Parts {
  database: Database;
  documents: Documents;
  versions: Versions;
  attachments: Attachments;
  scores: Scores;
  jobs: Jobs;
  models: ModelLibrary;
  scorer: Scorer;
  local: LocalWriters;
  events: Events;
}

export const documentHandlers = ({ database, documents, versions, attachments, scores, jobs }: Parts) =>
  ({
    listDocuments: async () => documents.list(),
    createDocument: async () => documents.create(parsePlain("").doc),
    async openDocument(id) {
      const document = documents.get(id);
      const suggestions = versions.suggestions(id);
      const versionDocs = [...Map.groupBy(suggestions, ({ target }) => target).values()].map((own) =>
        versionOf(document.doc, own),
      );
      const texts = [document.doc, ...versionDocs]
        .map(blocksOf)
        .flatMap((blocks) => [
          ...blocks.flatMap((block) => sentencesOf(block.text)),
          ...passagesToGrade(blocks.filter((block) => block.kind === "prose")),
        ]);
      return { ...document, versions: versions.targets(id), suggestions, scores: scores.keepOnly(id, texts) };
    },
    saveDocument: async ({ id, revision, doc }) =>
      database
        .transaction(() => {
          const saved = documents.save(id, revision, doc);
          attachments.adoptPictures(saved.id, JSON.stringify(doc));
          const word = saved.id !== id && attachments.wordFile(id);
          if (word) attachments.addWordFile(saved.id, word);
          return saved;
        })
        .immediate(),
    configureDocument: async ({ id, ...choices }) => documents.configure(id, choices),
    async deleteDocument(id) {
      await jobs.cancel(({ about }) => about.kind === "simplify" && about.documentId === id);
      documents.delete(id);
    },
    read: ({ documentId, texts }) => scores.read(documentId, texts),
    readPassages: ({ documentId, texts }) => scores.readPassages(documentId, texts),
    phrases: ({ documentId, texts }) => scores.phrases(documentId, texts),
  }) satisfies Partial<Api>;

/** The server if the user chose it, and otherwise the selected models. */
export async function writersInUse({
  database,
  models,
  local,
}: Pick<Parts, "database" | "models" | "local">): Promise<Writer[]> {
  const { server, useServer } = readSettings(database);
  return useServer && server
    ? [serverWriter(server)]
    : (await models.usable()).map(({ name, path }) => local.writer(name, path));
}

export const rewriteHandlers = ({ database, documents, versions, jobs, models, scorer, local, events }: Parts) =>
  ({
    async simplify({ documentId, target, again }) {
      const { effort, method, explain, known, dials, useDials } = readSettings(database);
      const writers = useDials || method === "controlled" ? [] : await writersInUse({ database, models, local });
      if (jobs.list().some((job) => job.about.kind === "simplify"))
        throw new Problem("Rungs is already simplifying a text. Wait for it to finish, or cancel it.");
      const { doc, keep, topic, preset } = documents.get(documentId);
      const blocks = blocksOf(doc);
      const finished = standing(doc, versions.suggestions(documentId, target)).filter(
        ({ blockId }) => blockId !== again,
      );
      const writtenBy = writersNamed(writers).join(", ");
      versions.begin(documentId, target);
      return jobs.start({ kind: "simplify", documentId, target }, async (report, signal) => {
        const options = {
          target,
          effort,
          method,
          explain,
          known,
          keep,
          preset,
          topic: topic ?? undefined,
          dials: useDials ? dials : undefined,
          only: again,
          seed: again ? randomInt(2 ** 31) : 0,
          signal,
        };
        for await (const rewrite of rewriteDocument(blocks, { scorer, writers, report, finished, ...options })) {
          const suggestion: Suggestion = { ...rewrite, documentId, target, decision: "pending", writtenBy };
          versions.suggest(suggestion);
          events.suggestion(suggestion);
        }
      });
    },
    async preview({ sentence, ...options }) {
      const block = { id: "", kind: "prose" as const, text: sentence, verbatim: [], pinned: [] };
      return (await new Simplifier(scorer, [], { ...options, target: "B1" }).rewrite(block)).output;
    },
    choices: ({ sentence, ...span }) => choicesFor(scorer, sentence, span),
    decide: async ({ documentId, target, blockIds, decision }) =>
      versions.decide(documentId, target, blockIds, decision),
    listJobs: async () => jobs.list(),
    cancelJob: (id) => jobs.cancel((job) => job.id === id),
  }) satisfies Partial<Api>;

export const modelHandlers = ({ models, jobs, local }: Parts) =>
  ({
    listModels: () => models.list(),
    async catalogue() {
      const hardware = await local.hardware();
      return { hardware, models: catalogueFor(hardware) };
    },
    downloadModel: async (model) =>
      jobs.list().find(({ about }) => about.kind === "download" && about.model === model) ??
      jobs.start({ kind: "download", model }, (report, signal) => models.download(model, report, signal)),
    addModels: (path) => models.add(path),
    async removeModel(name) {
      if (jobs.list().some((job) => job.about.kind === "simplify"))
        throw new Problem("A text is being simplified. Remove the model when that is done.");
      await local.stop();
      models.remove(name);
    },
    selectModel: async ({ name, selected }) => models.select(name, selected),
  }) satisfies Partial<Api>;

export const settingsHandlers = ({ database }: Parts) =>
  ({
    getSettings: async () => readSettings(database),
    async setSettings(changes) {
      writeSettings(database, changes);
      return readSettings(database);
    },
    readWordList: async ({ base64 }) => parseWordList(decode(Buffer.from(base64, "base64"))),
  }) satisfies Partial<Api>;
