import { notifications } from "@mantine/notifications";
import type { Editor } from "@tiptap/core";
import { createStore, type StoreApi, useStore } from "zustand";
import { useShallow } from "zustand/shallow";
import type { Api, Revision } from "../../core/api.ts";
import type { DocNode } from "../../core/document/node.ts";
import type { Target } from "../../core/levels/target.ts";
import type { Choices, OpenDocument } from "../../core/library.ts";
import { messageOf } from "../../core/problem.ts";
import { engine } from "../engine.ts";
import { ended } from "./jobs.ts";
import { type Assessed, Scores } from "./scores.ts";

export interface SessionState extends Omit<OpenDocument, "id" | "revision"> {
  tab: "original" | Target;
  editor?: Editor;
  /** Of the original. Undefined until it has been read. */
  assessment?: Assessed;
  saved: boolean;
  saveError?: string;
}

type Request = Omit<Parameters<Api["simplify"]>[0], "documentId">;

const SAVE_MS = 600;
const RETRY_MS = 3000;

/** One open document: its state for the views, and the saving of it. */
export class Session {
  readonly store: StoreApi<SessionState>;
  readonly scores: Scores;
  /** Changes if another window saved first, and this one's text went into a copy. */
  id: string;
  /** Lasts as long as the session. */
  readonly key = crypto.randomUUID();
  readonly #onListed: () => void;
  #revision: number;
  #edited = false;
  #unsaved?: () => DocNode;
  #saving: Promise<void> = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;

  /** `onListed` is called when the document's line in the library has changed. */
  constructor({ id, revision, ...state }: OpenDocument, onListed: () => void) {
    this.id = id;
    this.#revision = revision;
    this.#onListed = onListed;
    this.scores = new Scores(() => this.id);
    this.store = createStore<SessionState>(() => ({ ...state, tab: "original", saved: true }));
  }

  /** Notes that the original changed. It is saved within a moment, even while typing goes on. */
  edited(current: () => DocNode): void {
    this.#unsaved = current;
    this.store.setState({ saved: false });
    this.#saveIn(SAVE_MS);
  }

  #saveIn(delay: number): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.save().catch(() => this.#saveIn(RETRY_MS));
    }, delay);
  }

  async #saveNow(): Promise<void> {
    const current = this.#unsaved;
    if (!current) return;
    this.#unsaved = undefined;
    const doc = current();
    this.store.setState({ doc });
    try {
      const { id, title, revision } = await engine.saveDocument({ id: this.id, revision: this.#revision, doc });
      if (id !== this.id)
        notifications.show({
          message: "This text was changed in another window, so your changes are saved as a copy.",
          autoClose: false,
        });
      if (!this.#edited || title !== this.store.getState().title) this.#onListed();
      [this.id, this.#revision, this.#edited] = [id, revision, true];
      this.store.setState({ title, saved: !this.#unsaved, saveError: undefined });
    } catch (error) {
      this.#unsaved ??= current;
      this.store.setState({ saveError: messageOf(error) });
      throw error;
    }
  }

  /** Resolves once all that has been typed is on disk. */
  save(): Promise<void> {
    const save = (): Promise<void> => this.#saveNow();
    this.#saving = this.#saving.then(save, save);
    return this.#saving;
  }

  /** Sends what is unsaved on its way. True if closing now could lose it. */
  saveBeforeClosing(): boolean {
    this.save().catch(() => {});
    return !this.store.getState().saved;
  }

  async configure(changes: Partial<Choices>): Promise<void> {
    this.store.setState(changes);
    await engine.configureDocument({ id: this.id, ...changes });
  }

  show(tab: SessionState["tab"]): void {
    this.store.setState({ tab });
    if (tab !== "original") this.configure({ target: tab });
  }

  /** Shows the version as it is written. Resolves when the work ends, with whether it was done. */
  async simplify(request: Request): Promise<boolean> {
    await this.save();
    const job = await engine.simplify({ documentId: this.id, ...request });
    this.show(request.target);
    return ended(job);
  }

  receive({ documentId, target, unfinished, suggestions: fresh, removed }: Revision): void {
    if (documentId !== this.id) return;
    const replaced = new Set([...removed, ...fresh.map(({ blockId }) => blockId)]);
    this.store.setState(({ suggestions, versions }) => {
      const known = versions.find((version) => version.target === target);
      const listed = known
        ? versions.with(versions.indexOf(known), { target, unfinished })
        : [...versions, { target, unfinished }];
      return {
        suggestions: [...suggestions.filter((one) => one.target !== target || !replaced.has(one.blockId)), ...fresh],
        versions: known?.unfinished === unfinished ? versions : listed,
      };
    });
  }

  async deleteVersion(target: Target): Promise<void> {
    await engine.deleteVersion({ documentId: this.id, target });
    const others = <Item extends { target: Target }>(items: Item[]): Item[] =>
      items.filter((item) => item.target !== target);
    this.store.setState(({ suggestions, versions }) => ({
      tab: "original",
      suggestions: others(suggestions),
      versions: others(versions),
    }));
  }
}

/** Some of a session's state. The component is drawn again only when one of these changes. */
export const useSession = <Name extends keyof SessionState>(
  session: Session,
  ...names: Name[]
): Pick<SessionState, Name> =>
  useStore(
    session.store,
    useShallow((state) => Object.fromEntries(names.map((name) => [name, state[name]])) as Pick<SessionState, Name>),
  );
