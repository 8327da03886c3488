import { child, type Element } from "../xml.ts";
import type { Inline } from "./inline.ts";
import type { Part } from "./package.ts";
import { setting } from "./styles.ts";

/** A link or a field: one element, or all from one field character to another. */
export interface Group {
  /** A program makes its text, as with a citation or a date. */
  computed: boolean;
  href?: string;
  first: Element;
  last?: Element;
}

/** A child of a run, or an equation. The codes of a field have no text. */
export interface Atom extends Inline {
  element: Element;
  groups: Group[];
}

const TYPED_FIELD = /^\s*(?:HYPERLINK|FORMTEXT|INCLUDETEXT)\b/i;
const COMPUTED_CONTROL = /:(?:citation|bibliography|dataBinding|showingPlcHdr|checkbox|date|dropDownList)$/;

/** Text whose formatting suits other words, which a font of symbols does not. */
export const isTyped = ({ element, text }: Atom): boolean => element.name === "w:t" && element.text === text;

export const isPageBreak = ({ name, attrs }: Element): boolean =>
  name === "w:br" && /page|column/.test(attrs["w:type"] ?? "");

export function fieldOf(code = ""): Pick<Group, "computed" | "href"> {
  const [address, place] = [
    /^\s*HYPERLINK\s+"?([^"\s][^"]*?)(?:"|\s+\\|\s*$)/i.exec(code)?.[1],
    /\\l\s+"([^"]+)"/.exec(code)?.[1],
  ];
  return { computed: !TYPED_FIELD.test(code), href: address && place ? `${address}#${place}` : address };
}

/** The group that an element makes of what it holds, if any, after those that it is in. */
export function groupsIn(element: Element, outer: Group[], part: Part): Group[] {
  const { name, attrs } = element;
  const within = (group: Pick<Group, "computed" | "href">): Group[] => [
    ...outer,
    { ...group, first: element, last: element },
  ];
  if (name === "w:fldSimple") return within(fieldOf(attrs["w:instr"]));
  if (name === "w:hyperlink") {
    const address = part.relationships.get(attrs["r:id"])?.target;
    return within({
      computed: false,
      href: address && attrs["w:anchor"] ? `${address}#${attrs["w:anchor"]}` : address,
    });
  }
  const control = name === "w:sdt" ? child(element, "w:sdtPr") : undefined;
  const cites = /^(?:mendeley|citavi|zotero|endnote)/i.test(setting(control, "w:tag") ?? "");
  return cites || control?.children.some((kind) => COMPUTED_CONTROL.test(kind.name))
    ? within({ computed: true })
    : outer;
}
