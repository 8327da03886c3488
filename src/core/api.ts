/** The contract between a window and the engine, the same in every host. */
import { z } from "zod";
import { DIAL_ORDER } from "./controlled/settings.ts";
import { PRINT_FORMATS, SAVE_FORMATS } from "./document/kind.ts";
import type { DocNode } from "./document/node.ts";
import { GENRES } from "./levels/genre.ts";
import type { Sample } from "./levels/level.ts";
import type { Reading } from "./levels/reading.ts";
import { TARGETS, type Target } from "./levels/target.ts";
import type { Choice } from "./phrases/choice.ts";
import type { Phrase } from "./phrases/phrase.ts";
import { paperSchema } from "./print/paper.ts";
import type { ReportRow } from "./print/report.ts";
import { EFFORTS, METHODS, PRESETS } from "./simplify/recipe.ts";
import { DECISIONS, type Suggestion } from "./simplify/suggestion.ts";

export interface DocumentSummary {
  id: string;
  title: string;
  updatedAt: number;
}

const target = z.enum(TARGETS);
const keep = z.array(z.string().trim().min(1));
const preset = z.enum(PRESETS);
const choices = z.object({
  target,
  keep,
  preset,
  /** Where the text comes from, for handouts. */
  credit: z.string(),
  /** What the reader of its file had to say, until the user dismisses it. */
  notices: z.array(z.string()),
  /** These are null until the user sets them. */
  genre: z.enum(GENRES).nullable(),
  topic: z.string().nullable(),
});
export type Choices = z.infer<typeof choices>;

export interface SavedDocument extends DocumentSummary, Choices {
  doc: DocNode;
  /** Goes up with each save. */
  revision: number;
}

export interface OpenDocument extends SavedDocument {
  /** The targets that the document has been simplified for. */
  versions: Target[];
  suggestions: Suggestion[];
  /** What has been computed so far, by sentence. */
  scores: { sentence: string; reading: Reading; phrases: Phrase[] | null }[];
}

export interface BankEntry {
  word: string;
  /** Empty for a word that is left out. */
  definition: string;
  /** False until the teacher has confirmed a doubtful one. */
  sure: boolean;
}

export interface Job {
  id: string;
  about: { kind: "simplify"; documentId: string; target: Target } | { kind: "download"; model: string };
  state: "running" | "done" | "failed" | "cancelled";
  /** Paragraphs or bytes. `total` is 0 until it is known. */
  done: number;
  total: number;
  secondsLeft: number | null;
  error?: string;
}

export interface Hardware {
  memory: number;
  cores: number;
  gpu: string | null;
  /** Not counting memory that it shares with the CPU. */
  gpuMemory: number;
}

export interface InstalledModel {
  name: string;
  path: string;
  bytes: number;
  selected: boolean;
  /** Whether the file is in Rungs's own folder, so that removing the model deletes it. */
  owned: boolean;
  /** Why it cannot be used, if so. */
  problem?: string;
}

export interface CatalogueModel {
  name: string;
  title: string;
  repository: string;
  quantisation: string;
  licence: string;
  /** Estimated from the number of parameters. The hub gives the exact size when the download starts. */
  aboutBytes: number;
  needs: string;
  recommended: boolean;
}

const server = z.object({
  address: z.url({ protocol: /^https?$/, error: "The server address must start with http:// or https://" }),
  model: z.string(),
  key: z.string(),
});
export type Server = z.infer<typeof server>;

const dials = z.record(z.enum(DIAL_ORDER), z.number().min(0).max(2));

const settings = z.object({
  effort: z.enum(EFFORTS),
  method: z.enum(METHODS),
  dials,
  /** Whether the built-in rewriter goes by `dials` instead of seeking the target. */
  useDials: z.boolean(),
  explain: z.boolean(),
  known: z.array(z.string()),
  server: server.nullable(),
  /** Text leaves the computer only while this is true. */
  useServer: z.boolean(),
  lastDocument: z.string().nullable(),
  paper: paperSchema,
  /** The name on tracked changes. */
  author: z.string().trim().min(1),
});
export type Settings = z.infer<typeof settings>;

const id = z.string().min(1);
const file = z.object({ name: z.string(), base64: z.base64() });
const texts = z.object({ documentId: id, texts: z.array(z.string()) });
const attrs = z.record(z.string(), z.unknown()).optional();
const node: z.ZodType<DocNode, DocNode> = z.lazy(() =>
  z.object({
    type: z.string(),
    attrs,
    content: z.array(node).optional(),
    text: z.string().optional(),
    marks: z.array(z.object({ type: z.string(), attrs })).optional(),
  }),
);
const none = z.void();

/** Each call's one argument. The engine checks it before any handler runs. */
export const INPUTS = {
  listDocuments: none,
  createDocument: none,
  importDocument: file,
  openDocument: id,
  saveDocument: z.object({ id, revision: z.int(), doc: node }),
  configureDocument: choices.extend({ id }),
  deleteDocument: id,
  readPasted: z.object({ documentId: id, html: z.string() }),
  picture: id,
  exportVersion: z.object({
    documentId: id,
    target: target.nullable(),
    format: z.enum(SAVE_FORMATS),
    tracked: z.boolean().optional(),
  }),
  wordBank: z.object({ documentId: id, target: target.nullable() }),
  define: z.object({ documentId: id, word: id, definition: z.string() }),
  exportPack: z.object({ documentId: id, targets: z.array(target), format: z.enum(PRINT_FORMATS) }),
  gradeDocument: id,
  gradeFile: file.extend({ target }),
  exportReport: z.object({ rows: z.array(z.custom<ReportRow>()), format: z.enum(["pdf", "csv"]) }),
  read: texts,
  readPassages: texts,
  phrases: texts,
  simplify: z.object({ documentId: id, target, again: id.optional() }),
  preview: z.object({ sentence: z.string(), dials, topic: z.string(), preset, keep }),
  choices: z.object({ sentence: z.string(), start: z.int(), end: z.int() }),
  decide: z.object({ documentId: id, target, blockIds: z.array(id), decision: z.enum(DECISIONS) }),
  listJobs: none,
  cancelJob: id,
  listModels: none,
  catalogue: none,
  downloadModel: id,
  addModels: z.string().trim().min(1),
  removeModel: id,
  selectModel: z.object({ name: id, selected: z.boolean() }),
  getSettings: none,
  setSettings: settings.partial(),
  readWordList: file,
};

/** Calls that are not listed return nothing. */
interface Outputs {
  listDocuments: DocumentSummary[];
  createDocument: string;
  importDocument: string;
  openDocument: OpenDocument;
  /** If another window saved first, nothing is overwritten: the text is saved as a new document, under a new id. */
  saveDocument: DocumentSummary & { revision: number };
  readPasted: DocNode;
  /** A data address. */
  picture: string | null;
  /** Files are in base64. A null target is the original. */
  exportVersion: string;
  wordBank: BankEntry[];
  /** With no targets, the original with margin glosses. */
  exportPack: string;
  gradeDocument: ReportRow;
  gradeFile: ReportRow;
  exportReport: string;
  read: Reading[];
  readPassages: Sample[];
  phrases: Phrase[][];
  /** Rewrites the blocks that have no current suggestion, or only the block `again`. */
  simplify: Job;
  /** The built-in rewriter's version of one sentence. */
  preview: string;
  choices: Choice[];
  listJobs: Job[];
  listModels: InstalledModel[];
  catalogue: { hardware: Hardware; models: CatalogueModel[] };
  downloadModel: Job;
  addModels: string[];
  getSettings: Settings;
  setSettings: Settings;
  readWordList: string[];
}

export type Api = {
  [Name in keyof typeof INPUTS]: (
    input: z.infer<(typeof INPUTS)[Name]>,
  ) => Name extends keyof Outputs ? Promise<Outputs[Name]> : Promise<void>;
};

/** What the engine tells every window. */
export interface Events {
  job(job: Job): void;
  suggestion(suggestion: Suggestion): void;
  /** The user opened a file from outside the window. */
  opened(documentId: string): void;
}
export const EVENT_NAMES: (keyof Events)[] = ["job", "suggestion", "opened"];

/** A two-way line that carries strings. */
export interface Channel {
  post(message: string): void;
  on(listener: (message: string) => void): void;
}

/** What the desktop window's preload gives the page. A browser has none of it. */
export interface Desktop extends Channel {
  choosePath(kind: "file" | "folder"): Promise<string | undefined>;
}
