import { isCodeStyle, type Numeral, roleOf } from "../docx/flow.ts";
import { child, children, type Element } from "../xml.ts";

/** What a style says of text, by the names of its attributes. "code" is there for a style that is meant for code. */
export type Look = Element["attrs"];

export interface ParagraphStyle {
  level?: number;
  quoted?: boolean;
  alignment?: string;
  /** The name of its list style. An empty one turns off a heading's number. */
  list?: string;
  look(isHeading: boolean): Look;
}

const isSet = (value = "none"): boolean => value !== "none";

const EMPHASIS = Object.entries<(look: Look) => boolean>({
  bold: (look) => /^(?:bold|[6-9]00)$/.test(look["fo:font-weight"] ?? ""),
  italic: (look) => /^(?:italic|oblique)$/.test(look["fo:font-style"] ?? ""),
  underline: (look) => isSet(look["style:text-underline-style"]),
  strike: (look) => isSet(look["style:text-line-through-style"]),
  subscript: (look) => /^(?:sub|-[1-9])/.test(look["style:text-position"] ?? ""),
  superscript: (look) => /^(?:super|[1-9])/.test(look["style:text-position"] ?? ""),
  code: (look) => !!look.code,
});

export const emphasisOf = (look: Look): string[] => EMPHASIS.filter(([, test]) => test(look)).map(([mark]) => mark);

export const numeralOf = (format = ""): Numeral => (/^[aAiI]$/.test(format) ? (format as Numeral) : "1");

const nameOf = ({ attrs }: Element): string => (attrs["style:name"] ?? "").replaceAll("_20_", " ");

const merged = (chain: Element[], name: string): Look =>
  Object.assign({}, ...chain.map((style) => child(style, name)?.attrs).reverse());

/** The named styles of styles.xml, and the automatic ones that hold direct formatting. */
export class Styles {
  readonly outline?: Element;
  readonly #byName = new Map<string, Element>();

  constructor(named: Element | undefined, automatic: Element | undefined) {
    this.outline = child(named, "text:outline-style");
    for (const style of [named, automatic].flatMap((set) => [
      ...children(set, "style:style"),
      ...children(set, "text:list-style"),
    ]))
      this.#byName.set(`${style.attrs["style:family"] ?? "list"} ${style.attrs["style:name"]}`, style);
  }

  /** A style and those that it inherits from, nearest first. */
  #chain(family: string, name?: string): Element[] {
    const chain: Element[] = [];
    const find = (wanted?: string) => this.#byName.get(`${family} ${wanted}`);
    for (let style = find(name); style && !chain.includes(style); style = find(style.attrs["style:parent-style-name"]))
      chain.push(style);
    return chain;
  }

  list = (name?: string): Element | undefined => this.#byName.get(`list ${name}`);

  span(name?: string): Look {
    const chain = this.#chain("text", name);
    return { ...merged(chain, "style:text-properties"), ...(chain.map(nameOf).some(isCodeStyle) && { code: "code" }) };
  }

  paragraph(name?: string): ParagraphStyle {
    const chain = this.#chain("paragraph", name);
    const role = chain.map((style) => roleOf(nameOf(style))).find(Boolean);
    const direct = chain.filter(({ parent }) => parent?.name === "office:automatic-styles");
    return {
      ...role,
      alignment: merged(chain, "style:paragraph-properties")["fo:text-align"],
      list: chain.map(({ attrs }) => attrs["style:list-style-name"]).find((list) => list !== undefined),
      // What makes a heading or a quotation look like one is not emphasis.
      look: (isHeading) => merged(isHeading || role ? direct : chain, "style:text-properties"),
    };
  }
}
