import { z } from "zod";
import { DIAL_ORDER } from "./controlled/settings.ts";
import { TARGETS } from "./levels/target.ts";
import { paperSchema } from "./print/paper.ts";
import { EFFORTS, METHODS } from "./simplify/recipe.ts";

export const targetSchema = z.enum(TARGETS);
export const termsSchema = z.array(z.string().trim().min(1));
export const dialsSchema = z.record(z.enum(DIAL_ORDER), z.number().min(0).max(2));

const server = z.object({
  address: z.url({ protocol: /^https?$/, error: "The server address must start with http:// or https://" }),
  model: z.string(),
  key: z.string(),
});
export type Server = z.infer<typeof server>;

const group = z.object({
  /** The levels of a class pack. */
  targets: z.array(targetSchema),
  /** Folded words that are never marked as hard. */
  known: z.array(z.string()),
  /** Terms that stay in every text. */
  keep: termsSchema,
});
export type Group = z.infer<typeof group>;

const profile = group.extend({ id: z.string(), name: z.string() });
export type Profile = z.infer<typeof profile>;

/** Its own `targets`, `known` and `keep` hold while no class is chosen. */
export const settingsSchema = group.extend({
  classes: z.array(profile),
  classId: z.string().nullable(),
  effort: z.enum(EFFORTS),
  method: z.enum(METHODS),
  dials: dialsSchema,
  /** Whether the built-in rewriter goes by `dials` instead of seeking the target. */
  useDials: z.boolean(),
  explain: z.boolean(),
  server: server.nullable(),
  /** Text leaves the computer only while this is true. */
  useServer: z.boolean(),
  lastDocument: z.string().nullable(),
  paper: paperSchema,
  /** The name on tracked changes. */
  author: z.string().trim().min(1, "Give a name for tracked changes."),
  theme: z.enum(["auto", "light", "dark"]),
  /** The size of the text, against the usual. */
  zoom: z.number().min(0.5).max(3),
  view: z.enum(["side", "inline", "finished"]),
  /** Set when a damaged library was put aside, until the user has dealt with that. `backup` is a file in the data folder. */
  damage: z.object({ keptAs: z.string(), backup: z.string().nullable(), backedUpAt: z.number() }).nullable(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** The chosen class's levels and words. */
export const groupOf = (settings: Settings): Group =>
  settings.classes.find(({ id }) => id === settings.classId) ?? settings;

/** The settings that change the chosen class. */
export const withGroup = ({ classes, classId }: Settings, changes: Partial<Group>): Partial<Settings> =>
  classes.some(({ id }) => id === classId)
    ? { classes: classes.map((one) => (one.id === classId ? { ...one, ...changes } : one)) }
    : changes;
