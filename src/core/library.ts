/** A library's documents, as a window sees them. */
import { z } from "zod";
import type { DocNode } from "./document/node.ts";
import { GENRES } from "./levels/genre.ts";
import { CEFR, type Cefr } from "./levels/scale.ts";
import type { Target } from "./levels/target.ts";
import { targetSchema, termsSchema } from "./settings.ts";
import { PRESETS } from "./simplify/recipe.ts";
import type { Suggestion } from "./simplify/suggestion.ts";

export interface DocumentSummary {
  id: string;
  title: string;
  updatedAt: number;
  /** Null until the text as it now stands has been graded. `level` is null for a text that has none. */
  graded: { level: { cefr: Cefr; grade: number } | null; words: number } | null;
  /** The words around a search's match. */
  excerpt?: string;
}

export const SORTS = ["recent", "title", "easiest", "hardest"] as const;

export const querySchema = z.object({
  /** A text must have a word that begins with each of these. */
  words: z.string().optional(),
  level: z.enum(CEFR).nullish(),
  sort: z.enum(SORTS).optional(),
  trashed: z.boolean().optional(),
  ungraded: z.boolean().optional(),
  /** Default: all. */
  limit: z.int().positive().optional(),
});
export type Query = z.infer<typeof querySchema>;

export interface Listing {
  documents: DocumentSummary[];
  total: number;
}

export const choicesSchema = z.object({
  target: targetSchema,
  keep: termsSchema,
  /** The keys of highlights that the user does not want to see. */
  dismissed: z.array(z.string()),
  preset: z.enum(PRESETS),
  /** Where the text comes from, for handouts. */
  credit: z.string(),
  /** What the reader of its file had to say, until the user dismisses it. */
  notices: z.array(z.string()),
  /** These are null until the user sets them. */
  genre: z.enum(GENRES).nullable(),
  topic: z.string().nullable(),
});
export type Choices = z.infer<typeof choicesSchema>;

export interface Saved {
  id: string;
  title: string;
  /** Goes up with each save. */
  revision: number;
}

export interface SavedDocument extends Saved, Choices {
  doc: DocNode;
  /** The name of the file that it came from. */
  file: string | null;
}

export interface VersionSummary {
  target: Target;
  /** Whether the last run over the whole text stopped before the end. */
  unfinished: boolean;
}

export interface OpenDocument extends SavedDocument {
  versions: VersionSummary[];
  suggestions: Suggestion[];
}

/** One entry of a version's history. */
export interface Step {
  step: number;
  at: number;
  label: string;
}
