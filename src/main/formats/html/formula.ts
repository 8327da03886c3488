import type { DocNode } from "../../../core/document/node.ts";
import { childrenOf, type Element, plainText } from "./element.ts";

const grouped = (part = ""): string => (/^(?:[\d.]+|.)$/u.test(part) ? part : `(${part})`);

const FORMS = new Map<string, (parts: string[]) => string>([
  ["mfrac", ([above, below]) => `${grouped(above)}/${grouped(below)}`],
  ["msup", ([base, power]) => `${base}^${grouped(power)}`],
  ["msub", ([base, index]) => `${base}_${grouped(index)}`],
  ["msubsup", ([base, index, power]) => `${base}_${grouped(index)}^${grouped(power)}`],
  ["msqrt", (parts) => `√${grouped(parts.join(""))}`],
  ["mroot", ([base, index]) => `${grouped(base)}^(1/${grouped(index)})`],
  ["mfenced", (parts) => `(${parts.join(", ")})`],
  ["semantics", ([shown]) => shown],
]);

function written(element: Element): string {
  const parts = childrenOf(element).map(written);
  if (!parts.length) return plainText(element);
  return FORMS.get(element.name.replace(/^\w+:/, ""))?.(parts) ?? parts.join(/mrow|math/.test(element.name) ? "" : " ");
}

/** MathML on one line, as an object: its bare text would turn a half into "12", and a rewrite must not touch it. */
export const formulaOf = (math: Element): DocNode => ({
  type: "object",
  attrs: { label: written(math) || math.attrs.alttext || "Formula" },
});
