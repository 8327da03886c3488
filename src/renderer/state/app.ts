import { create } from "zustand";
import type { DocumentSummary, InstalledModel, Job, Settings } from "../../core/api.ts";
import { engine, listeners, upload } from "../engine.ts";
import { showError } from "../error.ts";
import { Session } from "./session.ts";

interface AppState {
  page: "text" | "models";
  documents: DocumentSummary[];
  /** The open document. */
  session?: Session;
  settings?: Settings;
  models: InstalledModel[];
  /** Those that are running. */
  jobs: Job[];
}

export const useApp = create<AppState>(() => ({ page: "text", documents: [], models: [], jobs: [] }));

/** Whether a language model or a server is in use, beside the built-in rewriter. */
export const hasModel = ({ models, settings }: AppState): boolean =>
  !!settings?.useServer || models.some(({ selected }) => selected);

const refreshDocuments = async (): Promise<void> => useApp.setState({ documents: await engine.listDocuments() });

export const refreshModels = async (): Promise<void> => useApp.setState({ models: await engine.listModels() });

export async function changeSettings(changes: Partial<Settings>): Promise<void> {
  useApp.setState({ settings: await engine.setSettings(changes) });
}

/** Fails, and stays on the open document, if that has changes that cannot be saved. */
export async function openDocument(id: string): Promise<void> {
  const current = useApp.getState().session;
  if (current?.id === id) return useApp.setState({ page: "text" });
  const document = await engine.openDocument(id);
  await current?.save();
  useApp.setState({ page: "text", session: new Session(document, onSaved) });
  await Promise.all([refreshDocuments(), changeSettings({ lastDocument: id })]);
}

function onSaved(saved: DocumentSummary): void {
  useApp.setState(({ documents }) => ({ documents: [saved, ...documents.filter(({ id }) => id !== saved.id)] }));
}

export const newDocument = async (): Promise<void> => openDocument(await engine.createDocument());

export async function importFiles(files: File[]): Promise<void> {
  for (const file of files) {
    const id = await upload(file)
      .then(engine.importDocument)
      .catch((error) => showError(`${file.name}: ${error.message ?? error}`));
    if (id) await openDocument(id);
  }
}

export async function deleteDocument(id: string): Promise<void> {
  const { session } = useApp.getState();
  if (session?.id === id) session.discard();
  await engine.deleteDocument(id);
  await refreshDocuments();
  if (session?.id === id) await openFirst();
}

async function openFirst(preferred?: string | null): Promise<void> {
  const { documents } = useApp.getState();
  const first = documents.find(({ id }) => id === preferred) ?? documents[0];
  await (first ? openDocument(first.id) : newDocument());
}

export async function start(): Promise<void> {
  listeners.opened = openDocument;
  listeners.suggestion = (suggestion) => useApp.getState().session?.receive(suggestion);
  listeners.job = (job) => {
    useApp.setState(({ jobs }) => ({
      jobs: [...jobs.filter(({ id }) => id !== job.id), ...(job.state === "running" ? [job] : [])],
    }));
    if (job.error) showError(job.error);
    if (job.about.kind === "download" && job.state === "done") refreshModels();
  };
  addEventListener("beforeunload", (event) => {
    if (useApp.getState().session?.saveBeforeClosing()) event.preventDefault();
  });
  const [settings, jobs] = await Promise.all([engine.getSettings(), engine.listJobs(), refreshDocuments()]);
  useApp.setState({ settings, jobs });
  await openFirst(settings.lastDocument);
  await refreshModels();
}
