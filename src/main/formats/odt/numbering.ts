import { type Marker, spell } from "../docx/flow.ts";
import type { Element } from "../xml.ts";
import { numeralOf } from "./styles.ts";

const DEEPEST = 9;

/** The count of a list and those inside it, or of the headings. */
export class Count {
  readonly #numbers: number[] = [];

  /** The next marker at a depth, if the list style shows one. `label` is its whole number, such as "2.1". */
  next(style: Element | undefined, wanted: number, restart?: string): (Marker & { label: string }) | undefined {
    const [numbers, depth] = [this.#numbers, Math.min(wanted, DEEPEST)];
    const levelAt = (at: number) =>
      style?.children.find(({ attrs }) => Number(attrs["text:level"]) === at + 1)?.attrs ?? {};
    const startAt = (at: number): number => Number(levelAt(at)["text:start-value"] ?? 1);
    for (let at = 0; at < depth; at++) numbers[at] ??= startAt(at);
    const number = Number(restart ?? (depth < numbers.length ? numbers[depth] + 1 : startAt(depth))) || 0;
    numbers.splice(depth, Infinity, number);
    const level = levelAt(depth);
    const format = level["style:num-format"];
    if (format === "") return undefined;
    if (!format) return { depth, number, label: "" };
    const shown = numbers.map((value, at) => spell(value, numeralOf(levelAt(at)["style:num-format"])));
    const whole = shown.slice(-Number(level["text:display-levels"] ?? 1)).join(".");
    return {
      depth,
      numeral: numeralOf(format),
      number,
      label: `${level["style:num-prefix"] ?? ""}${whole}${level["style:num-suffix"] ?? ""}`,
    };
  }
}

/** Tells which lists carry on the count of an earlier one. Give it the outermost lists, in order. */
export class Numbering {
  readonly headings = new Count();
  readonly #byId = new Map<string | undefined, Count>();
  readonly #byStyle = new Map<string | undefined, Count>();

  countFor({ attrs }: Element): Count {
    const [style, id, earlier] = [
      attrs["text:style-name"],
      attrs["xml:id"] ?? attrs["text:list-id"],
      attrs["text:continue-list"] ?? attrs["text:list-id"],
    ];
    const carriesOn = earlier
      ? this.#byId.get(earlier)
      : attrs["text:continue-numbering"] === "true" && this.#byStyle.get(style);
    const count = carriesOn || new Count();
    this.#byId.set(id, count);
    this.#byStyle.set(style, count);
    return count;
  }
}
