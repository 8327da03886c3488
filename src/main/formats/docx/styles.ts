import { child, children, type Element, textIn } from "../xml.ts";
import { isCodeStyle, roleOf } from "./flow.ts";

/** The value of a property such as `<w:jc w:val="center"/>`. */
export const setting = (properties: Element | undefined, name: string): string | undefined =>
  child(properties, name)?.attrs["w:val"];

/** A switch is on when it is there, unless its value says otherwise. */
export const isOn = (property: Element | undefined): boolean =>
  !!property && !/^(?:0|false|off|none)$/.test(property.attrs["w:val"] ?? "");

export interface ParagraphStyle {
  /** A heading's. */
  level?: number;
  quoted?: boolean;
  alignment?: string;
  list?: string;
  depth?: number;
  /** The ids of its style and of those that it is based on, and their names, nearest first. */
  ids: string[];
  names: string[];
  /** The run properties that the paragraph passes on. */
  runs: (Element | undefined)[];
}

export interface RunStyle {
  emphasis: string[];
  hidden: boolean;
  font?: string;
}

const SWITCHES = Object.entries({
  "w:b": "bold",
  "w:i": "italic",
  "w:u": "underline",
  "w:strike": "strike",
  "w:dstrike": "strike",
});
const BODY_TEXT = 9;

function nearest(layers: (Element | undefined)[], name: string): Element | undefined {
  for (const layer of layers) {
    const property = child(layer, name);
    if (property) return property;
  }
  return undefined;
}

/** Works out formatting from direct properties and inherited styles. */
export class Styles {
  readonly #byId: Map<string | undefined, Element>;
  readonly #default?: string;

  constructor(root?: Element) {
    const styles = children(root, "w:style");
    this.#byId = new Map(styles.map((style) => [style.attrs["w:styleId"], style]));
    this.#default = styles.find(
      ({ attrs }) => attrs["w:type"] === "paragraph" && /^(?:1|true|on)$/.test(attrs["w:default"] ?? ""),
    )?.attrs["w:styleId"];
  }

  #chain(first?: string): string[] {
    const ids: string[] = [];
    for (let id = first; id && !ids.includes(id); id = setting(this.#byId.get(id), "w:basedOn")) ids.push(id);
    return ids;
  }

  #layers = (ids: string[], name: string): (Element | undefined)[] => ids.map((id) => child(this.#byId.get(id), name));

  #nameOf = (id: string): string => setting(this.#byId.get(id), "w:name") ?? id;

  /** The list that a numbering style stands for. */
  listOf = (id: string): string | undefined => setting(child(this.#layers([id], "w:pPr")[0], "w:numPr"), "w:numId");

  paragraph(paragraph: Element): ParagraphStyle {
    const own = child(paragraph, "w:pPr");
    const ids = this.#chain(setting(own, "w:pStyle") ?? this.#default);
    const names = ids.map(this.#nameOf);
    const layers = [own, ...this.#layers(ids, "w:pPr")];
    const role = layers
      .map((layer, i): ReturnType<typeof roleOf> => {
        const [outline, named] = [Number(setting(layer, "w:outlineLvl")), roleOf(names[i - 1] ?? "")];
        if (outline < BODY_TEXT) return { level: outline + 1 };
        return named ?? (outline === BODY_TEXT && i ? {} : undefined);
      })
      .find(Boolean);
    const numbering = layers.map((layer) => child(layer, "w:numPr"));
    const depth = nearest(numbering, "w:ilvl")?.attrs["w:val"];
    return {
      ...role,
      alignment: nearest(layers, "w:jc")?.attrs["w:val"],
      list: nearest(numbering, "w:numId")?.attrs["w:val"],
      depth: depth ? Number(depth) : undefined,
      ids,
      names,
      runs: this.#layers(ids, "w:rPr"),
    };
  }

  /** What makes a heading or a quotation look like one is not emphasis. */
  run(run: Element, paragraph: ParagraphStyle): RunStyle {
    const properties = child(run, "w:rPr");
    const ids = this.#chain(setting(properties, "w:rStyle"));
    const own = [properties, ...this.#layers(ids, "w:rPr")];
    const all = [...own, ...paragraph.runs];
    const layers = paragraph.level || paragraph.quoted ? own : all;
    const emphasis = new Set(SWITCHES.filter(([name]) => isOn(nearest(layers, name))).map(([, mark]) => mark));
    const position = nearest(layers, "w:vertAlign")?.attrs["w:val"];
    if (position === "subscript" || position === "superscript") emphasis.add(position);
    // Some programs raise or lower a few small characters instead.
    const raised = child(properties, "w:sz") && textIn(run).length <= 6 ? Number(setting(properties, "w:position")) : 0;
    if (raised && !position) emphasis.add(raised > 0 ? "superscript" : "subscript");
    if (ids.map(this.#nameOf).some(isCodeStyle)) emphasis.add("code");
    return {
      emphasis: [...emphasis],
      hidden: isOn(nearest(all, "w:vanish")),
      font: nearest(all, "w:rFonts")?.attrs["w:ascii"],
    };
  }
}
