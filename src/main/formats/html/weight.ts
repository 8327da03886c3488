import type { Child, Element } from "./element.ts";

/** Letters outside links, letters in links, and links. */
export interface Weight {
  prose: number;
  linked: number;
  links: number;
}

/** A function that weighs elements. It remembers them, so make a new one after the tree has changed. */
export function scales(): (node: Child) => Weight {
  const known = new Map<Element, Weight>();
  return function weigh(node): Weight {
    if (typeof node === "string") return { prose: node.replace(/[^\p{L}\p{N}]+/gu, "").length, linked: 0, links: 0 };
    let weight = known.get(node);
    if (weight) return weight;
    weight = { prose: 0, linked: 0, links: 0 };
    for (const { prose, linked, links } of node.children.map(weigh)) {
      weight.prose += prose;
      weight.linked += linked;
      weight.links += links;
    }
    if (node.name === "a" && node.attrs.href !== undefined)
      weight = { prose: 0, linked: weight.prose + weight.linked, links: 1 };
    known.set(node, weight);
    return weight;
  };
}

export const isMenu = ({ prose, linked, links }: Weight): boolean => links >= 2 && linked > prose * 2;
