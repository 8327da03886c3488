import type { Unzipped } from "fflate";
import type { Contents } from "../../../core/document/contents.ts";
import { checkLength, checkSize } from "../../../core/document/limits.ts";
import type { DocNode, Mark } from "../../../core/document/node.ts";
import { Problem } from "../../../core/problem.ts";
import { documentOf, type Entry, nest, textblock } from "../docx/flow.ts";
import {
  Album,
  asObjects,
  type Inline,
  linkMarks,
  literal,
  marksOf,
  nodesOf,
  objectNode,
  pixels,
} from "../docx/inline.ts";
import { readable } from "../docx/symbols.ts";
import { child, children, decodeXml, type Element, parseXml, textIn } from "../xml.ts";
import { unzip } from "../zip.ts";
import { type Count, Numbering } from "./numbering.ts";
import { emphasisOf, type Look, Styles } from "./styles.ts";
import { readTable } from "./table.ts";

const NOT_TEXT =
  "This is not an OpenDocument text, though its name says so. Open it in the program that made it, and save it as .odt or .docx.";
const LEFT_OUT =
  /^(?:office:(?:annotation|forms)|text:(?:tracked-changes|number|ruby-text|script|hidden-paragraph|[\w-]+-source)|svg:)/;
const CHARACTERS: Record<string, string> = { "text:s": " ", "text:tab": " ", "text:line-break": "\n" };

const isLeftOut = ({ name, attrs }: Element): boolean =>
  LEFT_OUT.test(name) || attrs["text:display"] === "none" || attrs["text:is-hidden"] === "true";

/** The list that a block is in. */
interface Listing {
  count: Count;
  depth: number;
  style?: Element;
}

function open(files: Unzipped): { text: Element; styles: Styles } {
  const source = (path: string): string => (Object.hasOwn(files, path) ? decodeXml(files[path]) : "");
  const [content, styles] = [source("content.xml"), source("styles.xml")];
  checkLength(content.replaceAll("</text:p>", " ").replace(/<office:binary-data>[^<]*|<[^<>]*>/g, ""));
  const root = content ? parseXml(content) : undefined;
  const text = child(child(root, "office:body"), "office:text");
  if (!text) throw new Problem(NOT_TEXT);
  return {
    text,
    styles: new Styles(
      styles ? child(parseXml(styles), "office:styles") : undefined,
      child(root, "office:automatic-styles"),
    ),
  };
}

/** Reads an OpenDocument text as `readDocx` reads a Word file. */
export function readOdt(bytes: Uint8Array): Contents {
  checkSize(bytes.length);
  const files = unzip(bytes);
  const { text, styles } = open(files);
  const [album, numbering] = [new Album(), new Numbering()];
  const notes = new Map<string, Element>();

  /** A frame holds one thing in several forms, the best first. */
  function objectsOf(frame: Element): DocNode[] {
    const alt = (textIn(child(frame, "svg:desc")) || textIn(child(frame, "svg:title"))).replace(/\s+/g, " ").trim();
    const images = children(frame, "draw:image").flatMap((image) => {
      const [path, data] = [image.attrs["xlink:href"]?.replace(/^\.\//, "") ?? "", child(image, "office:binary-data")];
      const picture = data ? Buffer.from(data.text, "base64") : Object.hasOwn(files, path) ? files[path] : undefined;
      return album.image(picture, alt, pixels(frame.attrs["svg:width"]), pixels(frame.attrs["svg:height"])) ?? [];
    });
    if (images.length) return [images[0]];
    if (frame.children.some(({ name }) => name.startsWith("draw:object"))) return [objectNode("Object", alt)];
    return child(frame, "draw:image") ? [objectNode("Picture", alt)] : [];
  }

  function markOf(note: Element): DocNode {
    let label = textIn(child(note, "text:note-citation")).trim() || String(notes.size + 1);
    // Numbers may start again on each page, but a mark finds its note by the label.
    if (notes.has(label)) label = `${label}-${notes.size + 1}`;
    notes.set(label, note);
    return { type: "noteMark", attrs: { label } };
  }

  /** The inline content of a paragraph or a drawing, and the text boxes in it. */
  function scan(parent: Element, outer: Look): { content: DocNode[]; boxes: Element[] } {
    const [inlines, boxes]: [Inline[], Element[]] = [[], []];
    const add = (text: string, look: Look, link: Mark[]): void => {
      if (text && look["text:display"] !== "none")
        inlines.push({ text: readable(text, look["style:font-name"]), marks: marksOf(emphasisOf(look), link) });
    };
    const visit = (element: Element, look: Look, link: Mark[]): void => {
      const { name, attrs } = element;
      if (isLeftOut(element)) return;
      if (name === "text:note") inlines.push(asObjects([markOf(element)]));
      else if (name in CHARACTERS) add(CHARACTERS[name], look, link);
      else if (name === "draw:frame") {
        inlines.push(asObjects(objectsOf(element)));
        boxes.push(...children(element, "draw:text-box"));
      } else if (name === "draw:g" || name === "draw:a") for (const shape of element.children) visit(shape, look, link);
      else if (name.startsWith("draw:")) boxes.push(element);
      else {
        const own =
          name === "text:span" || name === "text:a" ? { ...look, ...styles.span(attrs["text:style-name"]) } : look;
        const marks = name === "text:a" ? linkMarks(attrs["xlink:href"]) : link;
        add(literal(element.text), own, marks);
        for (const inner of element.children) {
          visit(inner, own, marks);
          add(literal(inner.tail), own, marks);
        }
      }
    };
    visit(parent, outer, []);
    return { content: nodesOf(inlines), boxes };
  }

  /** `marker` is that of the list item which the paragraph opens. */
  function paragraph(element: Element, list?: Listing, marker?: ReturnType<Count["next"]>): Entry[] {
    const { name, attrs } = element;
    const style = styles.paragraph(attrs["text:style-name"]);
    const level = name === "text:h" ? Math.max(1, Number(attrs["text:outline-level"]) || 1) : style.level;
    const outlined = name === "text:h" && !list && style.list !== "" && attrs["text:is-list-header"] !== "true";
    const restart = attrs["text:restart-numbering"] === "true" ? attrs["text:start-value"] : undefined;
    const label = (
      outlined && level ? numbering.headings.next(styles.outline, level - 1, restart) : marker
    )?.label.trim();
    const { content, boxes } = scan(element, style.look(!!level));
    const node = textblock(content, level, style.alignment, label && `${label} `);
    const entry = level ? { node } : { node, marker, under: list?.depth, quoted: style.quoted };
    return [...(content.length ? [entry] : []), ...boxes.flatMap((box) => entriesOf(box.children))];
  }

  function items(element: Element, outer?: Listing): Entry[] {
    const [count, depth] = [outer?.count ?? numbering.countFor(element), outer ? outer.depth + 1 : 0];
    const named = styles.list(element.attrs["text:style-name"]) ?? outer?.style;
    return element.children.flatMap((item) => {
      const [first, ...rest] = item.children.filter(
        ({ name }) => name !== "text:number" && name !== "text:soft-page-break",
      );
      const style = named ?? styles.list(styles.paragraph(first?.attrs["text:style-name"]).list);
      const list = { count, depth, style };
      if (item.name !== "text:list-item" || !/^text:[ph]$/.test(first?.name)) return entriesOf(item.children, list);
      const marker = count.next(
        styles.list(item.attrs["text:style-override"]) ?? style,
        depth,
        item.attrs["text:start-value"],
      );
      return [...paragraph(first, list, marker), ...entriesOf(rest, list)];
    });
  }

  function entriesOf(elements: Element[], list?: Listing): Entry[] {
    return elements.flatMap((element) => {
      if (isLeftOut(element)) return [];
      if (/^(?:text:[ph]$|draw:)/.test(element.name)) return paragraph(element, list);
      if (element.name === "text:list") return items(element, list);
      if (element.name !== "table:table") return entriesOf(element.children, list);
      const node = readTable(element, filled);
      return node ? [{ node }] : [];
    });
  }

  function filled(parent?: Element): DocNode[] {
    const blocks = nest(entriesOf(parent?.children ?? []));
    return blocks.length ? blocks : [textblock([])];
  }

  const content = filled(text);
  for (const kind of [false, true])
    for (const [label, note] of notes)
      if ((note.attrs["text:note-class"] === "endnote") === kind)
        content.push({ type: "note", attrs: { label }, content: filled(child(note, "text:note-body")) });
  return { doc: documentOf(content), pictures: album.pictures };
}
