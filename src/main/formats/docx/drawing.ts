import type { DocNode } from "../../../core/document/node.ts";
import { child, children, descendants, type Element, textIn } from "../xml.ts";
import { type Album, objectNode, pixels } from "./inline.ts";

const EMU_A_PIXEL = 9525;
const KINDS = Object.entries({ Chart: /chart(?:ex)?$/, Diagram: /diagram$/ });

/** Word writes a shape twice, the second time for older programs. */
export const chosen = (alternatives: Element): Element | undefined =>
  child(alternatives, "mc:Choice") ?? child(alternatives, "mc:Fallback");

function partsOf(element: Element | undefined): Element[] {
  return descendants(element, "mc:AlternateContent", "w:txbxContent", "a:blip", "v:imagedata").flatMap((part) =>
    part.name === "mc:AlternateContent" ? partsOf(chosen(part)) : part,
  );
}

/** The pictures and the text boxes of a drawing. A shape that has neither is decoration. */
export function readDrawing(
  drawing: Element,
  album: Album,
  bytesOf: (relationship?: string) => Uint8Array | undefined,
): { objects: DocNode[]; boxes: Element[] } {
  const parts = partsOf(drawing);
  const boxes = parts.filter(({ name }) => name === "w:txbxContent");
  const pictures = parts.filter(({ name }) => name !== "w:txbxContent");
  const [about, extent, data] = ["wp:docPr", "wp:extent", "a:graphicData"].map(
    (name) => descendants(drawing, name)[0]?.attrs,
  );
  const description = about?.descr || about?.title;
  const kind = KINDS.find(([, pattern]) => pattern.test(data?.uri ?? ""))?.[0];
  if (kind) return { objects: [objectNode(kind, description)], boxes };
  const objects = pictures.flatMap(({ name, attrs, parent }) => {
    const relationship = attrs["r:embed"] ?? attrs["r:id"] ?? attrs["r:link"];
    if (!relationship) return [];
    const alt = (description ?? parent?.attrs.alt ?? "").replace(/\s+/g, " ").trim();
    const frame = parts.length > 1 ? descendants(descendants(parent?.parent, "a:xfrm")[0], "a:ext")[0]?.attrs : extent;
    const size =
      name === "a:blip"
        ? [frame?.cx, frame?.cy].map((length) => Number(length) / EMU_A_PIXEL)
        : ["width", "height"].map((side) => pixels(parent?.attrs.style?.match(`(?:^|;)\\s*${side}:([^;]*)`)?.[1]));
    return (
      album.image(bytesOf(relationship), alt, ...size) ??
      objectNode(drawing.name === "w:object" ? "Object" : "Picture", alt)
    );
  });
  return { objects, boxes };
}

const bracketed = (text: string): string => (/^[\p{L}\p{N}.]*$/u.test(text) ? text : `(${text})`);

/** How to write the parts of an equation on one line. */
const LINEAR: Record<string, (part: (name: string) => string) => string> = {
  "m:f": (part) => `(${part("m:num")}/${part("m:den")})`,
  "m:sSup": (part) => `${part("m:e")}^${part("m:sup")} `,
  "m:sSub": (part) => `${part("m:e")}_${part("m:sub")} `,
};

/** Holds `NUL` if the equation has a part that cannot be written on one line. */
function linear(parent: Element | undefined): string {
  const parts = (parent?.children ?? []).map((element) => {
    if (element.name === "m:r") return children(element, "m:t").map(textIn).join("");
    if (element.name === "m:oMath" || element.name === "w:ins") return `${linear(element)} `;
    if (element.name.endsWith("Pr") || element.name.startsWith("w:")) return "";
    return LINEAR[element.name]?.((name) => bracketed(linear(child(element, name)))) ?? "\0";
  });
  return parts.join("").trim();
}

export function readEquation(equation: Element): DocNode {
  const text = linear(equation);
  return objectNode("Equation", text.includes("\0") ? "" : text);
}
