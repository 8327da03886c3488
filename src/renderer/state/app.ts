import { notifications } from "@mantine/notifications";
import { create } from "zustand";
import type { InstalledModel } from "../../core/api.ts";
import { EXTENSIONS } from "../../core/document/kind.ts";
import type { DocumentSummary } from "../../core/library.ts";
import { messageOf } from "../../core/problem.ts";
import { type Group, groupOf, type Settings, withGroup } from "../../core/settings.ts";
import { engine, listeners } from "../engine.ts";
import { showError } from "../error.ts";
import { chooseFiles, upload } from "../files.ts";
import { noteJob } from "./jobs.ts";
import { Session } from "./session.ts";

export interface AppState {
  page: "text" | "library" | "models" | "settings";
  recent: DocumentSummary[];
  /** The open document. */
  session?: Session;
  settings?: Settings;
  models: InstalledModel[];
}

const RECENT = 12;

export const useApp = create<AppState>(() => ({ page: "text", recent: [], models: [] }));

/** For what is drawn only once the settings have come. */
export const useSettings = <Value>(pick: (settings: Settings) => Value): Value =>
  useApp(({ settings }) => pick(settings as Settings));

/** The chosen class's levels or words. */
export const useGroup = <Name extends keyof Group>(name: Name): Group[Name] =>
  useSettings((settings) => groupOf(settings)[name]);

/** Whether a language model or a server is in use, beside the built-in rewriter. */
export const hasModel = ({ models, settings }: AppState): boolean =>
  !!settings?.useServer || models.some(({ selected }) => selected);

export const show = (page: AppState["page"]): void => useApp.setState({ page });

/** Whatever shows the library watches `recent`, and looks again when it is replaced. */
export const libraryChanged = async (): Promise<void> =>
  useApp.setState({ recent: (await engine.listDocuments({ limit: RECENT })).documents });

export const refreshModels = async (): Promise<void> => useApp.setState({ models: await engine.listModels() });

export const refreshSettings = async (): Promise<void> => useApp.setState({ settings: await engine.getSettings() });

/** Shown at once, and taken back if it cannot be saved. */
export async function changeSettings(changes: Partial<Settings>): Promise<void> {
  useApp.setState(({ settings }) => ({ settings: settings && { ...settings, ...changes } }));
  await engine.setSettings(changes).catch((error) => refreshSettings().then(() => Promise.reject(error)));
}

export const changeGroup = (changes: Partial<Group>): Promise<void> =>
  changeSettings(withGroup(useApp.getState().settings as Settings, changes));

/** Fails, and stays on the open document, if that has changes that cannot be saved. */
export async function openDocument(id: string, page: AppState["page"] = "text"): Promise<void> {
  const current = useApp.getState().session;
  if (current?.id === id) return show(page);
  const document = await engine.openDocument(id);
  await current?.save();
  useApp.setState({ page, session: new Session(document, libraryChanged) });
  await Promise.all([libraryChanged(), changeSettings({ lastDocument: id })]);
}

export const newDocument = async (): Promise<void> => openDocument(await engine.createDocument());

export async function importFiles(files: File[]): Promise<void> {
  for (const file of files) {
    const message = `Opening ${file.name}…`;
    const slow = setTimeout(() => notifications.show({ id: message, message, loading: true, autoClose: false }), 400);
    const id = await upload(file)
      .then(engine.importDocument)
      .catch((error) => showError(`${file.name}: ${messageOf(error)}`));
    clearTimeout(slow);
    notifications.hide(message);
    if (id) await openDocument(id);
  }
}

/** Old Word files can be chosen too, so that Rungs can say what to do with one. */
export const chooseAndImport = (): Promise<void> =>
  chooseFiles({ multiple: true, accept: [...Object.values(EXTENSIONS).flat(), ".doc", ".rtf"].join() }).then(
    importFiles,
  );

async function openLatest(page: AppState["page"]): Promise<void> {
  await openDocument(useApp.getState().recent[0]?.id ?? (await engine.createDocument()), page);
}

export async function trashDocument(id: string, trashed: boolean): Promise<void> {
  const { session, page } = useApp.getState();
  await session?.save();
  await engine.trashDocument({ id, trashed });
  await libraryChanged();
  if (trashed && session?.id === id) await openLatest(page);
}

export async function start(): Promise<void> {
  listeners.opened = openDocument;
  listeners.revised = (revision) => useApp.getState().session?.receive(revision);
  listeners.job = (job) => {
    noteJob(job);
    if (job.about.kind === "download" && job.state === "done") refreshModels();
  };
  addEventListener("beforeunload", (event) => {
    if (useApp.getState().session?.saveBeforeClosing()) event.preventDefault();
  });
  const [jobs] = await Promise.all([engine.listJobs(), refreshSettings(), libraryChanged()]);
  jobs.forEach(noteJob);
  await openDocument(useApp.getState().settings?.lastDocument ?? "").catch(() => openLatest("text"));
  await refreshModels();
}
