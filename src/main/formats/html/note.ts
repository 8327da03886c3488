import {
  type Element,
  findAll,
  isBlock,
  kindsOf,
  lineage,
  names,
  opens,
  plainText,
  prune,
  rawText,
} from "./element.ts";

const NOTE = /(?:^| )(?:doc-)?(?:foot|end|rear)note(?: |$)/;
const MARK = /noteref|footnote-?ref|sd(?:foot|end)noteanc/i;
/** The notes of Word, Google Docs and Wikipedia. */
const NOTE_ADDRESS = /[# ](?:(?:_ftn|_edn|ftnt)\d+$|cite_note-)/;
const LABEL = /^[[(]?(?:\d{1,4}|[a-z]|[*†‡§]{1,3})[\])]?$/i;
const BODIES = names("p li div aside dd td section blockquote span");
const WRAPPERS = names("li div aside");

export interface Notes {
  /** Each link to a note, with the note's label. */
  marks: Map<Element, string>;
  /** In the order of their first marks. Labels are unique; `written` is the one that the source had. */
  notes: { label: string; written: string; body: Element }[];
}

export const isNote = ({ attrs }: Element): boolean => NOTE.test(`${attrs.role} ${attrs["epub:type"]}`);

const blockOf = (inner: Element): Element | undefined => lineage(inner).find((at) => isBlock(at) || isNote(at));

/** Finds which element a link points to. Browsers save a page's own links with its whole address before the "#". */
export function targetsIn(root: Element): (link: Element) => Element | undefined {
  const anchors = findAll(root, ({ attrs }) => attrs.id ?? attrs.name).reverse();
  const byId = new Map(anchors.flatMap((anchor) => [anchor.attrs.name, anchor.attrs.id].map((id) => [id, anchor])));
  return ({ attrs: { href = "" } }) => (href.includes("#") ? byId.get(href.slice(href.indexOf("#") + 1)) : undefined);
}

/** Takes the notes out of the tree. One that cannot be told apart from the text around it stays where it is. */
export function takeNotes(root: Element): Notes {
  const targetOf = targetsIn(root);
  const links = findAll(root, (link) => link.name === "a" && targetOf(link));
  const order = new Map(links.map((link, i) => [link, i]));
  const linksTo = Map.groupBy(links, targetOf);
  /** The links that lead back to a mark, or to the anchor beside it or around it. */
  const backlinks = (mark: Element): Element[] => {
    const around = mark.parent && !isBlock(mark.parent) ? [mark.parent] : [];
    return [mark, ...around, ...findAll(mark, () => true)].flatMap((anchor) => linksTo.get(anchor) ?? []);
  };
  const isMark = (link: Element, target: Element): boolean => {
    const [from, to] = [blockOf(link), blockOf(target)];
    if (!to || !BODIES.has(to.name) || lineage(link).includes(to) || /backlink/.test(kindsOf(link))) return false;
    if (plainText(link).length > 12) return false;
    if (MARK.test(kindsOf(link)) || NOTE_ADDRESS.test(link.attrs.href ?? "")) return true;
    if (!LABEL.test(plainText(link)) || (from && opens(from, link))) return false;
    if (isNote(to) || /note/i.test(kindsOf(to))) return opens(to, target);
    const answered = backlinks(link).some(
      (back) => Number(order.get(back)) > Number(order.get(link)) && lineage(back).includes(to),
    );
    return answered && opens(to, target);
  };
  const byTarget = Map.groupBy(
    links.filter((link) => isMark(link, targetOf(link) as Element)),
    (link) => targetOf(link) as Element,
  );

  const held = new Map<Element, number>();
  for (const at of [...byTarget.keys()].flatMap(lineage)) held.set(at, (held.get(at) ?? 0) + 1);
  const found = [...byTarget].flatMap(([target, marks]) => {
    const outside = lineage(marks[0]);
    const isOwn = (at: Element): boolean => held.get(at) === 1 && !outside.includes(at);
    let body = lineage(target).find((at) => isNote(at) && isOwn(at)) ?? (blockOf(target) as Element);
    if (!isOwn(body) || (!isNote(body) && !opens(body, target))) return [];
    const { parent } = body;
    if (!isNote(body) && parent && WRAPPERS.has(parent.name) && isOwn(parent) && opens(parent, body)) body = parent;
    return [{ body, marks, written: plainText(marks[0]).replace(/^[[(]|[\]).]$/g, "") }];
  });

  const gone = new Set(found.map(({ body }) => body));
  for (const { body, marks } of found) {
    const back = new Set(marks.flatMap(backlinks));
    prune(body, (inner) => (back.has(inner) && rawText(inner).length <= 12) || /backlink|backref/.test(kindsOf(inner)));
  }
  prune(root, (inner) => gone.has(inner));
  const unique = new Set(found.map(({ written }) => written).filter(Boolean)).size === found.length;
  const notes = found.map((note, i) => ({ ...note, label: unique ? note.written : String(i + 1) }));
  return { notes, marks: new Map(notes.flatMap(({ marks, label }) => marks.map((mark) => [mark, label] as const))) };
}
