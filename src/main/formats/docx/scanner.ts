import type { DocNode, Mark } from "../../../core/document/node.ts";
import { child, descendants, type Element, textIn } from "../xml.ts";
import { type Atom, fieldOf, type Group, groupsIn, isPageBreak } from "./atom.ts";
import { chosen, readDrawing, readEquation } from "./drawing.ts";
import { type Album, asObjects, linkMarks, literal, marksOf } from "./inline.ts";
import type { Notes } from "./notes.ts";
import type { Package, Part } from "./package.ts";
import type { ParagraphStyle, Styles } from "./styles.ts";
import { readable } from "./symbols.ts";

/** What the reading of one part draws on. */
export interface Context {
  file: Package;
  part: Part;
  styles: Styles;
  notes: Notes;
  album: Album;
}

const CHARACTERS: Record<string, string> = {
  "w:tab": " ",
  "w:ptab": " ",
  "w:br": "\n",
  "w:cr": "\n",
  "w:noBreakHyphen": "-",
  "w:softHyphen": "\u00AD",
};
const DRAWINGS = new Set(["w:drawing", "w:pict", "w:object", "mc:AlternateContent"]);
const LEFT_OUT = new Set(["w:pPr", "w:del", "w:moveFrom", "w:sdtPr", "w:sdtEndPr"]);

interface OpenField {
  group: Group;
  /** It is there until the field's result begins. */
  code?: string;
}

/** Reads the paragraphs of the body, a note or a text box, in order, for a field may run on through several. */
export class Scanner {
  readonly #context: Context;
  readonly #fields: OpenField[] = [];

  constructor(context: Context) {
    this.#context = context;
  }

  /** What shows with all revisions accepted, and the text boxes that are anchored in it. */
  scan(paragraph: Element, style: ParagraphStyle, outer: Group[]): { atoms: Atom[]; boxes: Element[] } {
    const found = { atoms: [] as Atom[], boxes: [] as Element[] };
    const visit = (element: Element, groups: Group[]): void => {
      if (element.name === "w:r") this.#run(element, style, groups, found);
      else if (element.name.startsWith("m:oMath"))
        found.atoms.push({ ...asObjects([readEquation(element)]), element, groups });
      else if (!LEFT_OUT.has(element.name)) {
        const inner = groupsIn(element, groups, this.#context.part);
        for (const next of (element.name === "mc:AlternateContent" ? chosen(element) : element)?.children ?? [])
          visit(next, inner);
      }
    };
    visit(paragraph, outer);
    // A field that is never closed must not hide the rest of the document.
    for (const field of this.#fields) field.code = undefined;
    return found;
  }

  #advance(field: OpenField, element: Element): void {
    const step = element.attrs["w:fldCharType"];
    if (step === "end") {
      field.group.last = element;
      this.#fields.pop();
    } else if (step === "separate") {
      Object.assign(field.group, fieldOf(field.code));
      field.code = undefined;
    } else if (!step && field.code !== undefined) field.code += element.text;
  }

  #run(run: Element, style: ParagraphStyle, outer: Group[], { atoms, boxes }: ReturnType<Scanner["scan"]>): void {
    const { file, part, styles, notes, album } = this.#context;
    const { emphasis, hidden, font } = styles.run(run, style);
    for (const element of run.children) {
      const { name, attrs } = element;
      const step = name === "w:fldChar" && attrs["w:fldCharType"];
      if (step === "begin") this.#fields.push({ group: { computed: true, first: element }, code: "" });
      const field = this.#fields.at(-1);
      const groups = field ? [...outer, ...this.#fields.map(({ group }) => group)] : outer;
      const addText = (text: string) =>
        text && atoms.push({ text, marks: marksOf(emphasis, marksIn(groups)), element, groups });
      const addObjects = (objects: DocNode[]) =>
        objects.length && atoms.push({ ...asObjects(objects), element, groups });
      if (step || name === "w:instrText") {
        atoms.push({ text: "", marks: [], element, groups });
        if (field) this.#advance(field, element);
      } else if (hidden || this.#fields.some(({ code }) => code !== undefined)) continue;
      else if (name === "w:footnoteReference" || name === "w:endnoteReference") {
        const own = /^(?:1|true|on)$/.test(attrs["w:customMarkFollows"] ?? "") ? textIn(child(run, "w:t")) : "";
        addObjects(notes.mark(element, own.trim()));
        if (own) break;
      } else if (name === "w:t") addText(literal(readable(element.text, font)));
      else if (name === "w:sym")
        addText(literal(readable(String.fromCharCode(Number.parseInt(attrs["w:char"] ?? "", 16)), attrs["w:font"])));
      else if (name === "w:ruby") addText(textOfRuns(child(element, "w:rubyBase")));
      // Word writes an emoji twice, the second time as plain text.
      else if (child(child(element, "mc:Fallback"), "w:t")) addText(textOfRuns(child(element, "mc:Fallback")));
      else if (DRAWINGS.has(name)) {
        const drawing = readDrawing((name.startsWith("mc:") && chosen(element)) || element, album, (id) => {
          const picture = part.relationships.get(id);
          return picture && !picture.external ? file.bytes(picture.target) : undefined;
        });
        addObjects(drawing.objects);
        boxes.push(...drawing.boxes);
      } else addText(isPageBreak(element) ? " " : (CHARACTERS[name] ?? ""));
    }
  }
}

const textOfRuns = (parent?: Element): string => literal(descendants(parent, "w:t").map(textIn).join(""));

const marksIn = (groups: Group[]): Mark[] => [
  ...linkMarks(groups.findLast(({ href }) => href)?.href),
  ...(groups.some(({ computed }) => computed) ? [{ type: "field" }] : []),
];
