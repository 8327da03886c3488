import { Tokenizer } from "htmlparser2";
import { checkLength } from "../../../core/document/limits.ts";
import { Problem } from "../../../core/problem.ts";
import { BLOCKS, type Element, element, HEADINGS, names } from "./element.ts";

const VOID = names("area base br col embed frame hr img input link meta param source track wbr");
const CODE = names("script style title textarea iframe noembed noframes");
/** Their tags may be left out, doubled or misplaced, so the tree has none. */
const FRAME = names("html head body");
const CELLS = names("td th");
const TABLE_PARTS = names("table caption thead tbody tfoot tr");
/** Their end tags never end a block that began within them. */
const FORMATTING = names("a b em font i s span strong u");
const DEEPEST = 200;
const MOST_ELEMENTS = 1_000_000;

/** Tags that end an open element whose end tag was left out: the tags, what they end, and where the search stops. */
const IMPLIED_ENDS = [
  [BLOCKS, names("p"), BLOCKS],
  [BLOCKS.difference(names("div")), HEADINGS, BLOCKS],
  [names("li"), names("li"), names("ul ol menu dir table")],
  [names("dt dd"), names("dt dd"), names("dl table")],
  [CELLS.union(names("tr thead tbody tfoot")), names("td th caption"), names("table")],
  [names("tr thead tbody tfoot"), names("tr"), names("table")],
  [names("thead tbody tfoot"), names("thead tbody tfoot"), names("table")],
  [names("a"), names("a"), BLOCKS],
  [names("rt rp"), names("rt rp"), names("ruby")],
];

/** Counts what has been parsed, so that too long a text is refused early. A book's files share one, and check it at the end. */
export class Tally {
  #text = "";
  #nextCheck = 2 ** 20;
  #elements = 0;

  addText(text: string): void {
    this.#text += text;
    if (this.#text.length >= this.#nextCheck) this.check();
  }

  check(): void {
    this.#nextCheck = this.#text.length * 2;
    checkLength(this.#text);
  }

  addElement(name: string): void {
    if (BLOCKS.has(name) || name === "br") this.addText(" ");
    if (++this.#elements > MOST_ELEMENTS)
      throw new Problem("This file has too much formatting in it to open. Split it into smaller files.");
  }
}

/**
 * Parses HTML, XHTML or simple XML. Text always keeps its order, and the tree is shallow enough to recurse over.
 * htmlparser2's own tree will not do: it nests the items of `<li><p>a<li>b`, and slows with the square of the depth.
 */
export function parseTree(html: string, shared?: Tally): Element {
  const tally = shared ?? new Tally();
  const open = [element("")];
  const top = (): Element => open[open.length - 1];
  let [tag, attribute, value] = [open[0], "", ""];

  function end(wanted: (name: string) => boolean, stops: Set<string>): void {
    const at = open.findLastIndex(({ name }) => wanted(name) || stops.has(name));
    if (at > 0 && wanted(open[at].name)) open.length = at;
  }

  function start(next: Element, empty = false): void {
    const { name } = next;
    if (FRAME.has(name)) return;
    tally.addElement(name);
    for (const [tags, ended, stops] of IMPLIED_ENDS) if (tags.has(name)) end((own) => ended.has(own), stops);
    if (open.length > DEEPEST * 2 && !VOID.has(name) && !CODE.has(name) && !BLOCKS.has(name)) return;
    if (open.length > DEEPEST && BLOCKS.has(name)) open.length = DEEPEST / 2;
    if (name === "tr" || CELLS.has(name)) {
      const at = open.findLastIndex((own) => TABLE_PARTS.has(own.name));
      if (at < 0) start(element("table"));
      else open.length = at + 1;
      if (name !== "tr" && top().name !== "tr") start(element("tr"));
    }
    next.parent = top();
    top().children.push(next);
    if (!empty && !VOID.has(name)) open.push(next);
  }

  function close(name: string): void {
    if (name === "br") start(element(name));
    else if (HEADINGS.has(name)) end((own) => HEADINGS.has(own), CELLS);
    else if (TABLE_PARTS.has(name)) end((own) => own === name, names("table"));
    else end((own) => own === name, FORMATTING.has(name) ? BLOCKS : CELLS);
  }

  function text(data: string): void {
    const { name, children } = top();
    if (!CODE.has(name)) tally.addText(data);
    if (typeof children.at(-1) === "string") children[children.length - 1] += data;
    else children.push(data);
  }

  /** Word writes an item's bullet or number, and its reviewers' comments, between conditional comments. */
  function comment(from: number, to: number): void {
    const condition = /^\[(?:if !support(Lists|Annotations)|endif)\]$/.exec(html.slice(from, to));
    if (condition?.[1] === "Lists") start(element("word:lists"));
    else if (condition?.[1]) start(element("word:annotations"));
    else if (condition) end((own) => own.startsWith("word:"), BLOCKS);
  }

  const nameAt = (from: number, to: number): string => html.slice(from, to).toLowerCase();
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: true },
    {
      ontext: (from, to) => text(html.slice(from, to)),
      ontextentity: (code) => text(String.fromCodePoint(code)),
      oncdata: (from, to, offset) => text(html.slice(from, to - offset)),
      onopentagname(from, to) {
        tag = element(nameAt(from, to));
      },
      onattribname(from, to) {
        [attribute, value] = [nameAt(from, to), ""];
      },
      onattribdata(from, to) {
        value += html.slice(from, to);
      },
      onattribentity(code) {
        value += String.fromCodePoint(code);
      },
      onattribend() {
        tag.attrs[attribute] ??= value;
      },
      onopentagend: () => start(tag),
      onselfclosingtag: () => start(tag, true),
      onclosetag: (from, to) => close(nameAt(from, to)),
      oncomment: (from, to, offset) => comment(from, to - offset),
      ondeclaration: comment,
      onprocessinginstruction() {},
      onend() {},
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  if (!shared) tally.check();
  return open[0];
}
