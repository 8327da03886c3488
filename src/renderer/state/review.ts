import { notifications } from "@mantine/notifications";
import { type Target, targetBelow, targetScore } from "../../core/levels/target.ts";
import { closer, optionOf, simpler } from "../../core/simplify/option.ts";
import type { DecidedPart, Decision, Suggestion } from "../../core/simplify/suggestion.ts";
import type { Edit } from "../../core/text/diff.ts";
import { contains, type Span, sliceOf } from "../../core/text/span.ts";
import { engine } from "../engine.ts";
import type { Session } from "./session.ts";

/** What each sentence in a span now reads as. */
const wordingsIn = ({ parts, source }: Suggestion, span: Span): Edit[] =>
  parts
    .filter((part) => contains(span, part))
    .map((part) => ({ ...part, text: part.decision === "rejected" ? sliceOf(source, part) : part.text }));

/** The user's actions on one version. The engine announces each result. */
export class Review {
  readonly session: Session;
  readonly target: Target;
  /** The step that a run of undos has got back to, and how long that left the history. */
  #undone?: { step: number; length: number };

  constructor(session: Session, target: Target) {
    this.session = session;
    this.target = target;
  }

  get version(): { documentId: string; target: Target } {
    return { documentId: this.session.id, target: this.target };
  }

  decide(chosen: { blockId: string; parts: DecidedPart[] }[], decision: Decision): Promise<void> {
    const parts = chosen.flatMap(({ blockId, parts: own }) => own.map(({ start, text }) => ({ blockId, start, text })));
    return engine.decide({ ...this.version, parts, decision });
  }

  /** `own` words are the user's, and are accepted as they are typed. */
  async reword(blockId: string, source: string, edits: Edit[], own: boolean): Promise<void> {
    await this.session.save();
    await engine.reword({ ...this.version, blockId, source, edits, own });
  }

  /** Rewrites some sentences afresh, or with no span the rest of the text. */
  simplify(span?: Span & { blockId: string }, aim?: Target): Promise<boolean> {
    return this.session.simplify({ target: this.target, only: span && [span], aim });
  }

  /** Moves each sentence in the span one option along. False if none could move. */
  async #step(blockId: string, span: Span, next: typeof simpler): Promise<boolean> {
    const suggestion = this.session.store
      .getState()
      .suggestions.find((one) => one.blockId === blockId && one.target === this.target);
    const edits = suggestion ? wordingsIn(suggestion, span).flatMap((part) => next(suggestion, part) ?? []) : [];
    if (suggestion && edits.length) await this.reword(blockId, suggestion.source, edits, false);
    return edits.length > 0;
  }

  /** Where no simpler wording is at hand, looks for some. */
  async simpler(suggestion: Suggestion, { start, end }: Span): Promise<void> {
    const { blockId } = suggestion;
    if (await this.#step(blockId, { start, end }, simpler)) return;
    const scores = wordingsIn(suggestion, { start, end }).flatMap((part) => optionOf(suggestion, part)?.score ?? []);
    const aim = targetBelow(Math.min(targetScore(this.target), ...scores), this.target);
    if ((await this.simplify({ blockId, start, end }, aim)) && !(await this.#step(blockId, { start, end }, simpler)))
      notifications.show({ message: "Rungs found no simpler wording that is safe." });
  }

  closer({ blockId }: Suggestion, span: Span): Promise<boolean> {
    return this.#step(blockId, span, closer);
  }

  restore(step: number): Promise<void> {
    return engine.restoreStep({ ...this.version, step });
  }

  /** Goes back one step of the history, and further each time. The first step stays. */
  async undo(): Promise<void> {
    const { length } = await engine.history(this.version);
    const step = (this.#undone?.length === length ? this.#undone.step : length) - 1;
    if (step < 1) return;
    await this.restore(step);
    this.#undone = { step, length: length + 1 };
  }
}
