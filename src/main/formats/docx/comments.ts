import { posix } from "node:path";
import { clamp } from "../../../core/numbers.ts";
import type { Span } from "../../../core/text/span.ts";
import { escapeXml } from "../xml.ts";
import { tagOf } from "./draft.ts";
import type { Anchor } from "./insertion.ts";
import { type Package, relationshipsPath } from "./package.ts";
import { bare, type Pen } from "./pen.ts";

/** Without a span, it is about the whole block. */
export interface Comment {
  message: string;
  span?: Span;
}

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml";

/** The main namespace, which differs in the strict format. */
export const namespaceOf = (file: Package): string =>
  /["']([^"']*\/wordprocessingml\/(?:2006\/)?main)["']/.exec(tagOf(file.main.root).open)?.[1] ?? "";

/** Our comments, beside any that the file has. */
export class Comments {
  readonly #pen: Pen;
  #xml = "";

  constructor(pen: Pen) {
    this.#pen = pen;
  }

  /** Adds comments on a text of this length, and returns the anchors to put in it, in order. */
  add(comments: Comment[], length: number): Anchor[] {
    const anchors = comments.flatMap(({ message, span = { start: 0, end: length } }) => {
      const id = this.#pen.nextId();
      const paragraphs = message.split(/\r?\n/).map((line, i) => {
        const mark = i ? "" : "<w:r><w:annotationRef/></w:r>";
        return `<w:p>${mark}<w:r><w:t xml:space="preserve">${escapeXml(line)}</w:t></w:r></w:p>`;
      });
      this.#xml += `<w:comment ${this.#pen.stamp(id)}>${paragraphs.join("")}</w:comment>`;
      const start = clamp(span.start, 0, length);
      const close = `<w:commentRangeEnd w:id="${id}"/><w:r><w:commentReference w:id="${id}"/></w:r>`;
      return [
        { at: start, pieces: [bare(`<w:commentRangeStart w:id="${id}"/>`)] },
        { at: clamp(span.end, start, length), pieces: [bare(close)] },
      ];
    });
    return anchors.sort((a, b) => a.at - b.at);
  }

  /** Puts the comments in the draft. Returns the XML of the parts that have to be made, by path. */
  save(file: Package): Map<string, string> {
    const made = new Map<string, string>();
    if (!this.#xml) return made;
    const existing = file.related("comments");
    if (existing) {
      this.#pen.draft.add("last", existing.root, this.#xml);
      return made;
    }
    const { main } = file;
    const named = main.relationships.values().find(({ kind }) => kind === "comments")?.target;
    const path = named ?? posix.join(posix.dirname(main.path), "comments.xml");
    made.set(path, `${DECLARATION}<w:comments xmlns:w="${namespaceOf(file)}">${this.#xml}</w:comments>`);
    const types = file.part("[Content_Types].xml")?.root;
    const typesNamespace = 'xmlns="http://schemas.openxmlformats.org/package/2006/content-types"';
    if (types && !types.children.some(({ attrs }) => attrs.PartName === `/${path}`)) {
      const scope = types.attrs.xmlns ? "" : ` ${typesNamespace}`;
      this.#pen.draft.add(
        "last",
        types,
        `<Override${scope} PartName="/${escapeXml(path)}" ContentType="${CONTENT_TYPE}"/>`,
      );
    }
    if (named) return made;
    let id = "rIdComments";
    while (main.relationships.has(id)) id += "1";
    const base = namespaceOf(file).includes("purl.oclc.org")
      ? "http://purl.oclc.org/ooxml/officeDocument"
      : "http://schemas.openxmlformats.org/officeDocument/2006";
    const scope = 'xmlns="http://schemas.openxmlformats.org/package/2006/relationships"';
    const list = file.part(relationshipsPath(main.path))?.root;
    const relationship = `<Relationship ${list && !list.attrs.xmlns ? `${scope} ` : ""}Id="${id}" Type="${base}/relationships/comments" Target="comments.xml"/>`;
    if (list) this.#pen.draft.add("last", list, relationship);
    else
      made.set(relationshipsPath(main.path), `${DECLARATION}<Relationships ${scope}>${relationship}</Relationships>`);
    return made;
  }
}
