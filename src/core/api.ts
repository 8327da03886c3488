/** The contract between a window and the engine, the same in every host. */
import { z } from "zod";

import { PRINT_FORMATS, SAVE_FORMATS } from "./document/kind.ts";
import type { DocNode } from "./document/node.ts";
import type { Sample } from "./levels/level.ts";
import type { Reading } from "./levels/reading.ts";
import type { Target } from "./levels/target.ts";
import {
  choicesSchema,
  type DocumentSummary,
  type Listing,
  type OpenDocument,
  querySchema,
  type Saved,
  type Step,
  type VersionSummary,
} from "./library.ts";
import type { Choice } from "./phrases/choice.ts";
import type { Phrase } from "./phrases/phrase.ts";
import { questionSchema, type TiedQuestion } from "./questions/question.ts";
import { dialsSchema, type Settings, settingsSchema, targetSchema as target, termsSchema } from "./settings.ts";
import { PRESETS } from "./simplify/recipe.ts";
import { DECISIONS, type Suggestion } from "./simplify/suggestion.ts";

export interface BankEntry {
  word: string;
  /** Empty for a word that is left out. */
  definition: string;
  /** False until the teacher has confirmed a doubtful one. */
  sure: boolean;
}

export interface Job {
  id: string;
  about:
    | { kind: "simplify"; documentId: string; target: Target }
    | { kind: "questions"; documentId: string }
    | { kind: "download"; model: string };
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

/** New and changed suggestions of one version, and the blocks that no longer have one. */
export interface Revision extends VersionSummary {
  documentId: string;
  suggestions: Suggestion[];
  removed: string[];
}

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
const span = z.object({ start: z.int().min(0), end: z.int().min(0) });
const version = z.object({ documentId: id, target });
const decision = z.enum(DECISIONS);

/** Each call's one argument. The engine checks it before any handler runs. */
export const INPUTS = {
  listDocuments: querySchema,
  createDocument: none,
  importDocument: file,
  renameDocument: z.object({ id, name: z.string().trim() }),
  duplicateDocument: id,
  trashDocument: z.object({ id, trashed: z.boolean() }),
  deleteDocuments: z.array(id),
  gradeDocument: id,
  backUp: none,
  restoreBackup: file.nullish(),

  openDocument: id,
  saveDocument: z.object({ id, revision: z.int(), doc: node }),
  configureDocument: choicesSchema.partial().extend({ id }),
  readPasted: z.object({ documentId: id, html: z.string() }),
  picture: id,
  read: texts,
  readPassages: texts,
  phrases: texts,
  choices: span.extend({ sentence: z.string() }),
  lookUp: z.object({ word: id, sentence: z.string() }),

  simplify: version.extend({ only: z.array(span.extend({ blockId: id })).optional(), aim: target.optional() }),
  preview: z.object({
    sentence: z.string(),
    dials: dialsSchema,
    topic: z.string(),
    preset: z.enum(PRESETS),
    keep: termsSchema,
  }),
  decide: version.extend({ parts: z.array(z.object({ blockId: id, start: z.int(), text: z.string() })), decision }),
  reword: version.extend({
    blockId: id,
    source: z.string(),
    edits: z.array(span.extend({ text: z.string() })),
    own: z.boolean(),
  }),
  history: version,
  restoreStep: version.extend({ step: z.int() }),
  deleteVersion: version,

  listQuestions: id,
  writeQuestions: id,
  saveQuestion: questionSchema.extend({ documentId: id }),
  deleteQuestion: z.object({ documentId: id, id }),

  exportVersion: z.object({
    documentId: id,
    target: target.nullable(),
    format: z.enum(SAVE_FORMATS),
    tracked: z.boolean().optional(),
  }),
  wordBank: z.object({ documentId: id, target: target.nullable() }),
  define: z.object({ documentId: id, word: id, definition: z.string() }),
  exportPack: z.object({ documentId: id, targets: z.array(target), format: z.enum(PRINT_FORMATS) }),
  exportReport: z.object({
    ids: z.array(id),
    failures: z.array(z.object({ name: z.string(), error: z.string() })),
    format: z.enum(["pdf", "csv"]),
  }),

  listJobs: none,
  cancelJob: id,
  listModels: none,
  catalogue: none,
  downloadModel: id,
  addModels: z.string().trim().min(1),
  removeModel: id,
  selectModel: z.object({ name: id, selected: z.boolean() }),
  getSettings: none,
  setSettings: settingsSchema.partial(),
  readWordList: file,
};

/** Calls that are not listed return nothing. */
interface Outputs {
  listDocuments: Listing;
  createDocument: string;
  importDocument: string;
  duplicateDocument: string;
  gradeDocument: DocumentSummary;
  /** Files are in base64. */
  backUp: string;
  /** Adds what the library lacks, and gives the number of texts. With no file, takes the backup that `damage` names. */
  restoreBackup: number;

  openDocument: OpenDocument;
  /** If another window saved first, nothing is overwritten: the text is saved as a copy, under a new id. */
  saveDocument: Saved;
  readPasted: DocNode;
  /** A data address. */
  picture: string | null;
  read: Reading[];
  readPassages: Sample[];
  phrases: Phrase[][];
  choices: Choice[];
  lookUp: Omit<BankEntry, "word"> | null;

  /** Rewrites the blocks that have no current suggestion, or `only` some sentences. With `aim`, it only adds options for that level. */
  simplify: Job;
  /** The built-in rewriter's version of one sentence. */
  preview: string;
  /** Oldest first. */
  history: Step[];

  listQuestions: TiedQuestion[];
  writeQuestions: Job;

  /** A null target is the original. A tracked file also has the suggestions that are still open. */
  exportVersion: string;
  wordBank: BankEntry[];
  /** With no targets, the original with margin glosses. */
  exportPack: string;
  exportReport: string;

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
  revised(revision: Revision): void;
  /** The user opened a file from outside the window. */
  opened(documentId: string): void;
}
export const EVENT_NAMES: (keyof Events)[] = ["job", "revised", "opened"];

/** A two-way line that carries strings. */
export interface Channel {
  post(message: string): void;
  on(listener: (message: string) => void): void;
}

/** What the desktop window's preload gives the page. A browser has none of it. */
export interface Desktop extends Channel {
  choosePath(kind: "file" | "folder"): Promise<string | undefined>;
}
