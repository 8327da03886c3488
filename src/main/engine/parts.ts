import type { Database } from "better-sqlite3";
import type { Events } from "../../core/api.ts";
import type { Target } from "../../core/levels/target.ts";
import type { Readers } from "../../core/phrases/highlight.ts";
import type { Scorer, Writer } from "../../core/ports.ts";
import { groupOf } from "../../core/settings.ts";
import { serverWriter } from "../inference/server.ts";
import type { LocalWriters } from "../inference/writer-client.ts";
import type { ModelLibrary } from "../models/library.ts";
import type { Attachments } from "./attachments.ts";
import type { AutomaticBackup } from "./backup.ts";
import type { Documents } from "./documents.ts";
import type { Jobs } from "./jobs.ts";
import type { Questions } from "./questions.ts";
import type { Scores } from "./scores.ts";
import { readSettings } from "./settings.ts";
import type { Shelf } from "./shelf.ts";
import type { Versions } from "./versions.ts";

/** What the handlers work with. Each feature's handlers name the parts that they need. */
export interface Parts {
  folder: string;
  database: Database;
  backup: AutomaticBackup;
  documents: Documents;
  shelf: Shelf;
  versions: Versions;
  questions: Questions;
  attachments: Attachments;
  scores: Scores;
  jobs: Jobs;
  models: ModelLibrary;
  scorer: Scorer;
  local: LocalWriters;
  events: Events;
}

/** The server if the user chose it, and otherwise the selected models. */
export async function writersInUse({ database, models, local }: Parts): Promise<Writer[]> {
  const { server, useServer } = readSettings(database);
  return useServer && server
    ? [serverWriter(server)]
    : (await models.usable()).map(({ name, path }) => local.writer(name, path));
}

export const readersFor = ({ database }: Parts, target: Target): Readers => ({
  target,
  known: new Set(groupOf(readSettings(database)).known),
});

/** A document's keep-terms, with those of the chosen class. */
export const termsFor = ({ database }: Parts, document: { keep: string[] }): string[] => [
  ...document.keep,
  ...groupOf(readSettings(database)).keep,
];
