import { Readability } from "@mozilla/readability";
import { parseHTML } from "linkedom";
import { removeClutter } from "./clutter.ts";
import { BLOCKS, type Child, type Element, element, findAll, HEADINGS, lineage, plainText, prune } from "./element.ts";
import { isMenu, scales } from "./weight.ts";

/** Readability takes about a second for this many elements, and longer than in proportion for more. */
const MOST_TO_SCORE = 10_000;
const SHORTEST_PROSE = 25;

const isMain = ({ name, attrs }: Element): boolean => name === "main" || attrs.role === "main";
const folded = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");

/** The heading that the page's title repeats best, or else its first `h1` that is not a link home. */
function headlineOf(root: Element, title: string): Element | undefined {
  const weigh = scales();
  const headings = findAll(root, (at) => /^h[1-3]$/.test(at.name) && plainText(at));
  const inArticle = (heading: Element): boolean => lineage(heading).some((at) => at.name === "article" || isMain(at));
  const score = (heading: Element): number => {
    const text = folded(plainText(heading));
    const repeated = text && folded(title).includes(text) ? text.length / folded(title).length : 0;
    const masthead = !inArticle(heading) && (weigh(heading).links || heading.parent?.name === "header");
    return repeated * 2 + (heading.name === "h1" ? 0.2 + Number(inArticle(heading)) : 0) - (masthead ? 0.15 : 0);
  };
  return headings.filter((heading) => score(heading) > 0.1).sort((a, b) => score(b) - score(a))[0];
}

/**
 * The smallest element around all that Readability takes for the article. Its own output will not do: it drops styles,
 * notes, and short lists and tables.
 */
function scoredBody(root: Element): Element {
  const elements = [root, ...findAll(root, () => true)];
  if (elements.length > MOST_TO_SCORE) return root;
  const indexes = new Map(elements.map((at, i) => [at, i]));
  const { document } = parseHTML("<html><head></head><body></body></html>");
  const copy = (node: Child, parent: Element): Node => {
    const made = document.createElement(typeof node !== "string" && /^\w+$/.test(node.name) ? node.name : "span");
    if (typeof node === "string") {
      if (!node.trim()) return document.createTextNode(" ");
      made.setAttribute("data-index", String(indexes.get(parent)));
      made.textContent = node;
      return made;
    }
    for (const name of ["id", "class", "role"]) if (node.attrs[name]) made.setAttribute(name, node.attrs[name]);
    for (const child of node.children) made.append(copy(child, node));
    return made;
  };
  for (const child of root.children) document.body.append(copy(child, root));
  const article = new Readability(document, { serializer: (node) => node as HTMLElement }).parse()?.content;
  const [first = [root], ...others] = Array.from(article?.querySelectorAll("[data-index]") ?? [], (text) =>
    lineage(elements[Number(text.getAttribute("data-index"))]),
  );
  return (
    first.find((at) => BLOCKS.has(at.name) && at.name !== "p" && others.every((line) => line.includes(at))) ?? root
  );
}

/** The element that holds the article's text. Where the page marks one, it is believed if it has enough in it. */
function bodyOf(root: Element, headline?: Element): Element {
  const weigh = scales();
  const share = (part: Element, whole: Element): number => weigh(part).prose / weigh(whole).prose;
  const main = findAll(root, isMain).find((at) => share(at, root) > 0.3);
  const titled = lineage(headline);
  const marked = findAll(main ?? root, "article").find(
    (at) => share(at, main ?? root) > (titled.includes(at) ? 0.4 : 0.9),
  );
  if (marked ?? main) return marked ?? (main as Element);
  let body = scoredBody(root);
  // A part that opens with a lesser heading is one section of several.
  const isSection = (part: Element): boolean => {
    const first = findAll(part, (at) => at.name === "p" || HEADINGS.has(at.name))[0];
    return !!first && first.name !== "p" && !titled.includes(part);
  };
  while (body.parent && isSection(body)) body = body.parent;
  return body;
}

/** The article of a site's page: all from its headline to the end of its body, without clutter. Changes the tree. */
export function articleOf(root: Element, title: string): Element {
  const headline = headlineOf(root, title);
  removeClutter(root, [...findAll(root, isMain), ...(headline ? [headline] : [])]);
  const body = bodyOf(root, headline);
  const all = [root, ...findAll(root, () => true)];
  const order = new Map(all.map((at, i) => [at, i]));
  const at = (inner: Element): number => order.get(inner) ?? 0;
  const end = at(body) + findAll(body, () => true).length;
  const headed = headline && order.has(headline) && at(headline) <= end ? headline : undefined;
  const start = Math.min(at(body), at(headed ?? body));

  const weigh = scales();
  const isProse = (block: Element): boolean =>
    block.name === "p" ||
    block.children.some((child) => typeof child === "string" && weigh(child).prose > SHORTEST_PROSE);
  const prose = all.slice(start, end + 1).filter((block) => isProse(block) && weigh(block).prose > SHORTEST_PROSE);
  const [first, last] = [at(prose[0] ?? body), prose.length ? at(prose[prose.length - 1]) : end];
  const around = new Set([body, headed].flatMap(lineage));
  const holdsProse = new Set(prose.flatMap(lineage));
  prune(root, (inner) => {
    if (around.has(inner)) return false;
    if (at(inner) < start || at(inner) > end) return true;
    const atEdge = (at(inner) < first || at(inner) > last) && !holdsProse.has(inner);
    return atEdge && /^(?:div|section|ul|td|center)$/.test(inner.name) && isMenu(weigh(inner));
  });
  // Loose text beside the article is not part of it.
  for (const outer of lineage(body.parent))
    outer.children = outer.children.filter((child) => typeof child !== "string");
  if (!headed && title) root.children.unshift(element("h1", [title.replace(/ [|–—·»-] [^|–—·»]{1,40}$/, "")]));
  return root;
}
