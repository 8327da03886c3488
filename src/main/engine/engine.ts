import { basename } from "node:path";
import { type Api, type Channel, type Events, INPUTS } from "../../core/api.ts";
import { Problem } from "../../core/problem.ts";
import { connect } from "../../core/rpc.ts";
import { openBytes, readBytes } from "../formats/file.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { LocalWriters } from "../inference/writer-client.ts";
import { ModelLibrary } from "../models/library.ts";
import { resource } from "../paths.ts";
import { addFile } from "./add-file.ts";
import { Attachments } from "./attachments.ts";
import { AutomaticBackup, openOrRecover } from "./backup.ts";
import { Documents } from "./documents.ts";
import { editorHandlers } from "./handlers/editor.ts";
import { exportHandlers } from "./handlers/exports.ts";
import { libraryHandlers } from "./handlers/library.ts";
import { modelHandlers, settingsHandlers } from "./handlers/models.ts";
import { questionHandlers } from "./handlers/questions.ts";
import { versionHandlers } from "./handlers/versions.ts";
import { Jobs } from "./jobs.ts";
import type { Parts } from "./parts.ts";
import { Questions } from "./questions.ts";
import { Scores } from "./scores.ts";
import { readSettings, writeSettings } from "./settings.ts";
import { Shelf } from "./shelf.ts";
import { Versions } from "./versions.ts";

/** All that Rungs does behind a window, whichever host shows it. */
export interface Engine {
  api: Api;
  /** Serves a window until the returned function is called. */
  attach(channel: Channel): () => void;
  /** Adds a file to the library, and shows it. */
  openFile(path: string): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

function checked(handlers: Api): Api {
  const entries = Object.entries(INPUTS).map(([name, schema]) => [
    name,
    async (input: unknown) => {
      const parsed = schema.safeParse(input ?? undefined);
      if (!parsed.success) throw new Problem(parsed.error.issues[0].message);
      return handlers[name as keyof Api](parsed.data as never);
    },
  ]);
  return Object.fromEntries(entries);
}

/** Opens the library in `folder`. A new library gets the sample text. */
export async function startEngine(folder: string): Promise<Engine> {
  const database = openOrRecover(folder);
  const windows = new Set<Events>();
  const tell =
    <Name extends keyof Events>(name: Name) =>
    (news: Parameters<Events[Name]>[0]): void => {
      for (const window of windows) window[name](news as never);
    };
  const events: Events = { job: tell("job"), revised: tell("revised"), opened: tell("opened") };
  const scorer = childScorer();
  const parts: Parts = {
    folder,
    database,
    backup: new AutomaticBackup(database, folder),
    shelf: new Shelf(database),
    questions: new Questions(database),
    documents: new Documents(database),
    versions: new Versions(database),
    attachments: new Attachments(database),
    scores: new Scores(database, scorer),
    jobs: new Jobs(events.job),
    models: new ModelLibrary(database, folder),
    local: new LocalWriters(),
    scorer,
    events,
  };
  const api = checked({
    ...libraryHandlers(parts),
    ...editorHandlers(parts),
    ...versionHandlers(parts),
    ...questionHandlers(parts),
    ...exportHandlers(parts),
    ...modelHandlers(parts),
    ...settingsHandlers(parts),
  });

  async function openFile(path: string): Promise<void> {
    const id = addFile(parts, basename(path), await openBytes(path, await readBytes(path)));
    writeSettings(database, { lastDocument: id });
    events.opened(id);
  }
  // The scorer loads while the window does, so that the first keystroke does not wait for it.
  scorer.read(["Ready."]).catch(() => {});
  if (!readSettings(database).lastDocument) await openFile(resource("sample.md"));

  return {
    api,
    openFile,
    attach(channel) {
      const window = connect<Events>(api, channel);
      windows.add(window);
      return () => windows.delete(window);
    },
    async [Symbol.asyncDispose]() {
      await parts.jobs.cancel(() => true);
      await Promise.all([scorer[Symbol.asyncDispose](), parts.local.stop(), parts.backup.stop()]);
      database.close();
    },
  };
}
