import { notifications } from "@mantine/notifications";
import { createStore, type StoreApi } from "zustand";
import type { Choices, DocumentSummary, OpenDocument } from "../../core/api.ts";
import type { DocNode } from "../../core/document/node.ts";
import type { Assessment } from "../../core/levels/assessment.ts";
import type { Target } from "../../core/levels/target.ts";
import { messageOf } from "../../core/problem.ts";
import type { Decision, Suggestion } from "../../core/simplify/suggestion.ts";
import { engine } from "../engine.ts";
import { Scores } from "./scores.ts";

export interface SessionState extends Choices, Pick<OpenDocument, "doc" | "versions" | "suggestions"> {
  tab: "original" | Target;
  /** Of the original. Undefined until it has been read. */
  assessment?: Assessment;
  saved: boolean;
  saveError?: string;
  /** The decisions that each step replaced, oldest first. */
  undo: Suggestion[][];
}

const SAVE_MS = 300;
const RETRY_MS = 3000;

const isSame = (a: Suggestion, b: Suggestion): boolean => a.blockId === b.blockId && a.target === b.target;

/** One open document: its state for the views, and the saving of it. */
export class Session {
  readonly store: StoreApi<SessionState>;
  readonly scores: Scores;
  /** Changes if another window saved first, and this one's text went into a copy. */
  id: string;
  /** Lasts as long as the session. */
  readonly key: string;
  readonly #onSaved: (saved: DocumentSummary) => void;
  #revision: number;
  #unsaved?: () => DocNode;
  #saving: Promise<void> = Promise.resolve();
  #timer?: ReturnType<typeof setTimeout>;

  constructor({ id, revision, scores, ...state }: OpenDocument, onSaved: (saved: DocumentSummary) => void) {
    this.id = id;
    this.key = crypto.randomUUID();
    this.#revision = revision;
    this.#onSaved = onSaved;
    this.scores = new Scores(() => this.id, scores);
    this.store = createStore<SessionState>(() => ({
      ...state,
      tab: "original",
      saved: true,
      undo: [],
    }));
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
      const saved = await engine.saveDocument({ id: this.id, revision: this.#revision, doc });
      if (saved.id !== this.id) {
        notifications.show({
          message: "This text was changed in another window, so your changes are saved as a copy.",
          autoClose: false,
        });
        this.store.setState({ versions: [], suggestions: [], undo: [], tab: "original" });
      }
      [this.id, this.#revision] = [saved.id, saved.revision];
      this.store.setState({ saved: !this.#unsaved, saveError: undefined });
      this.#onSaved(saved);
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

  discard(): void {
    this.#unsaved = undefined;
  }

  async configure(changes: Partial<Choices>): Promise<void> {
    this.store.setState(changes);
    const { target, genre, keep, topic, preset, credit, notices } = this.store.getState();
    await engine.configureDocument({ id: this.id, target, genre, keep, topic, preset, credit, notices });
  }

  /** `again` is the id of one block to rewrite afresh. */
  async simplify(target: Target, again?: string): Promise<void> {
    await this.save();
    await engine.simplify({ documentId: this.id, target, again });
    this.store.setState(({ versions }) => ({
      tab: target,
      versions: versions.includes(target) ? versions : [...versions, target],
    }));
  }

  receive(suggestion: Suggestion): void {
    if (suggestion.documentId !== this.id) return;
    const others = (list: Suggestion[]): Suggestion[] => list.filter((other) => !isSame(other, suggestion));
    this.store.setState(({ suggestions, undo }) => ({
      suggestions: [...others(suggestions), suggestion],
      // A decision on the old wording must not be restored onto the new.
      undo: undo.map(others).filter((step) => step.length),
    }));
  }

  async #setDecision(chosen: Suggestion[], decision: Decision): Promise<void> {
    await engine.decide({
      documentId: this.id,
      target: chosen[0].target,
      blockIds: chosen.map(({ blockId }) => blockId),
      decision,
    });
    this.store.setState(({ suggestions }) => ({
      suggestions: suggestions.map((suggestion) =>
        chosen.some((other) => isSame(other, suggestion)) ? { ...suggestion, decision } : suggestion,
      ),
    }));
  }

  /** `chosen` are of one version, and all have the same decision so far. */
  async decide(chosen: Suggestion[], decision: Decision): Promise<void> {
    await this.#setDecision(chosen, decision);
    this.store.setState(({ undo }) => ({ undo: [...undo, chosen] }));
  }

  /** Takes back the last decision in a version. */
  async undo(target: Target): Promise<void> {
    const step = this.store.getState().undo.findLast(([first]) => first.target === target);
    if (!step) return;
    this.store.setState(({ undo }) => ({ undo: undo.filter((other) => other !== step) }));
    await this.#setDecision(step, step[0].decision);
  }
}
