import { child, children, descendants, type Element } from "../xml.ts";
import { type Marker, type Numeral, spell } from "./flow.ts";
import { isOn, type ParagraphStyle, type Styles, setting } from "./styles.ts";

const NUMERALS: Record<string, Numeral> = { lowerLetter: "a", upperLetter: "A", lowerRoman: "i", upperRoman: "I" };
const DEPTHS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export const numeralOf = (format = ""): Numeral => (Object.hasOwn(NUMERALS, format) ? NUMERALS[format] : "1");

const formatOf = (level?: Element): string | undefined => descendants(level, "w:numFmt").at(-1)?.attrs["w:val"];

interface List {
  levels: (Element | undefined)[];
  /** By depth: a number to start again from, which holds once. */
  restarts: (string | undefined)[];
  /** By depth. Lists that share a definition count together. */
  counts: (number | undefined)[];
}

/** Counts numbered paragraphs as Word does. Give it every paragraph, in order. */
export class Numbering {
  readonly #lists = new Map<string | undefined, List>();

  constructor(root: Element | undefined, styles: Styles) {
    const byId = (name: string) =>
      new Map(children(root, name).map((element) => [element.attrs[`${name}Id`], element]));
    const [lists, definitions] = [byId("w:num"), byId("w:abstractNum")];
    const definitionOf = (list?: Element) => definitions.get(setting(list, "w:abstractNumId"));
    const atDepths = (parent: Element | undefined, name: string) =>
      DEPTHS.map((depth) => children(parent, name).find(({ attrs }) => Number(attrs["w:ilvl"]) === depth));
    const counts = new Map<Element | undefined, List["counts"]>();
    for (const [id, list] of lists) {
      const linked = setting(definitionOf(list), "w:numStyleLink");
      const definition = (linked && definitionOf(lists.get(styles.listOf(linked)))) || definitionOf(list);
      const overrides = atDepths(list, "w:lvlOverride");
      const shared = counts.get(definition) ?? [];
      counts.set(definition, shared);
      this.#lists.set(id, {
        levels: atDepths(definition, "w:lvl").map((level, depth) => child(overrides[depth], "w:lvl") ?? level),
        restarts: overrides.map((override) => setting(override, "w:startOverride")),
        counts: shared,
      });
    }
  }

  /** The paragraph's marker, if it shows one. `label` is its whole number, such as "2.1". */
  next(style: ParagraphStyle): (Marker & { label: string }) | undefined {
    const list = style.list && style.list !== "0" && this.#lists.get(style.list);
    if (!list) return undefined;
    const { levels, restarts, counts } = list;
    const depth =
      style.depth ??
      Math.max(
        0,
        levels.findIndex((level) => style.ids.includes(setting(level, "w:pStyle") ?? "")),
      );
    const level = levels[depth];
    if (!level) return undefined;
    const startAt = (at: number): number => Number(restarts[at] ?? setting(levels[at], "w:start") ?? 0) || 0;
    const count = restarts[depth] ? undefined : counts[depth];
    const number = count === undefined ? startAt(depth) : count + 1;
    for (const other of DEPTHS) {
      if (other < depth) counts[other] ??= startAt(other);
      else if (other === depth) counts[other] = number;
      else if (depth < Number(setting(levels[other], "w:lvlRestart") ?? other)) counts[other] = undefined;
    }
    restarts[depth] = undefined;
    const format = formatOf(level);
    if (format === "none") return undefined;
    // "List Bullet 2" is a list of its own that only looks nested.
    const shown = depth || Number(/^list (?:bullet|number) (\d)$/i.exec(style.names[0] ?? "")?.[1] ?? 1) - 1;
    if (format === "bullet") return { depth: shown, number, label: "" };
    const label = (setting(level, "w:lvlText") ?? "").replace(/%([1-9])/g, (_, place) =>
      spell(counts[place - 1] ?? 1, isOn(child(level, "w:isLgl")) ? "1" : numeralOf(formatOf(levels[place - 1]))),
    );
    return { depth: shown, numeral: numeralOf(format), number, label };
  }
}
