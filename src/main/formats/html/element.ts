export interface Element {
  /** In lower case, as the names of attributes are. */
  name: string;
  attrs: Record<string, string | undefined>;
  /** The CSS declarations that apply, in lower case. Empty until `applyStyles` has run. */
  style: Record<string, string | undefined>;
  children: Child[];
  parent?: Element;
}

export type Child = Element | string;

export const names = (list: string): Set<string> => new Set(list.split(" "));

export const HEADINGS = names("h1 h2 h3 h4 h5 h6");
export const BLOCKS = HEADINGS.union(
  names(
    "address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure footer " +
      "form header hgroup hr legend li main menu nav ol p pre section summary table tbody td tfoot th thead tr ul",
  ),
);

/** A span that floats, such as a drop capital, is part of its line. */
export function isBlock({ name, style: { display, float = "none" } }: Element): boolean {
  if (name === "div" && display === "inline") return false;
  return BLOCKS.has(name) || (name === "span" && display === "block" && float === "none");
}

export function element(name: string, children: Child[] = [], attrs: Element["attrs"] = {}): Element {
  const parent: Element = { name, attrs, style: {}, children };
  for (const child of childrenOf(parent)) child.parent = parent;
  return parent;
}

export const childrenOf = (parent: Element): Element[] => parent.children.filter((child) => typeof child !== "string");

export const wordsIn = (attribute = ""): string[] => attribute.match(/\S+/g) ?? [];

/** What an element says that it is: its roles, EPUB types and classes. */
export const kindsOf = ({ attrs }: Element): string =>
  `${attrs.role ?? ""} ${attrs["epub:type"] ?? ""} ${attrs.class ?? ""}`;

/** The elements within `root`, in reading order. */
export function findAll(root: Element, test: string | ((element: Element) => unknown)): Element[] {
  const found: Element[] = [];
  const visit = (parent: Element): void => {
    for (const child of parent.children) {
      if (typeof child === "string") continue;
      if (typeof test === "string" ? child.name === test : test(child)) found.push(child);
      visit(child);
    }
  };
  visit(root);
  return found;
}

/** The element itself, then its ancestors from the nearest. */
export function lineage(start?: Element): Element[] {
  const line: Element[] = [];
  for (let at = start; at; at = at.parent) line.push(at);
  return line;
}

/** Removes the elements that pass the test, from the outside in. */
export function prune(root: Element, test: (element: Element) => unknown): void {
  root.children = root.children.filter((child) => typeof child === "string" || !test(child));
  for (const child of childrenOf(root)) prune(child, test);
}

export const rawText = (node: Child): string =>
  typeof node === "string" ? node : node.name === "br" ? "\n" : node.children.map(rawText).join("");

export const plainText = (node: Child): string => rawText(node).replace(/\s+/g, " ").trim();

/** Whether `inner` comes before all the text of `outer`, one of its ancestors. */
export function opens(outer: Element, inner: Element): boolean {
  if (inner === outer || !inner.parent) return true;
  const first = inner.parent.children.find((child) => child === inner || plainText(child));
  return first === inner && opens(outer, inner.parent);
}
