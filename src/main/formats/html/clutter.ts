import {
  BLOCKS,
  type Element,
  findAll,
  HEADINGS,
  kindsOf,
  lineage,
  names,
  plainText,
  prune,
  wordsIn,
} from "./element.ts";
import { targetsIn } from "./note.ts";
import { isMenu, scales, type Weight } from "./weight.ts";

const named = (words: string): RegExp => new RegExp(`(?:^|[\\s_-])(?:${words})(?:$|[\\s_-])`);

const ROLES = /navigation|banner|contentinfo|search|dialog|menu/;
const COOKIES = /cookie|consent|gdpr|onetrust/;
const ASKS = /\b(?:uses?|accept|allow|reject|our|of)\b.{0,40}\bcookies|consent|privacy/i;
const COMMENTS = named("comments|comment-list|commentlist|disqus|respond");
const FURNITURE = named(
  "footer|masthead|breadcrumbs?|newsletter|subscribe|promo|ads?|advert|advertisement|popup|modal",
);
/** These also name parts of articles, so they count only for what is largely links, or next to empty. */
const LINKS = named(
  "nav|navbar|navbox|navigation|menu|sidebar|share|sharing|social|related|tags|toc|pagination|catlinks",
);
/** In letters. */
const LONGEST_NOTICE = 600;
const SHORTEST_ARTICLE = 200;
const TRIMMINGS = /\b(?:mw-editsection|noprint|skip-link|headerlink)\b/;
/** Their contents are the author's, whatever they are called. */
const AUTHORED = names("pre blockquote figure");

/** An element's classes and id, but not those made from a post's topics or from a section's heading. */
function labelOf(element: Element): string {
  const { id = "" } = element.attrs;
  const heading = element.children.find((child) => typeof child !== "string" && HEADINGS.has(child.name));
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, "");
  const ownId = heading && id !== "comments" && letters(plainText(heading)) === letters(id) ? [] : [id];
  const classes = wordsIn(element.attrs.class).filter((kind) => !/^(?:tag|category|has|with|no)-/.test(kind));
  return [...classes, ...ownId]
    .join(" ")
    .replace(/(?<=[a-z])(?=[A-Z])/g, "-")
    .toLowerCase();
}

const isCookieBanner = (element: Element): boolean =>
  BLOCKS.has(element.name) && COOKIES.test(labelOf(element)) && ASKS.test(plainText(element));

/** `whole` is the weight of the page. Only what cannot be the article goes when it is most of that. */
function isClutter(element: Element, weight: Weight, whole: Weight): boolean {
  const { name, attrs } = element;
  if (TRIMMINGS.test(attrs.class ?? "")) return true;
  if (!BLOCKS.has(name) || HEADINGS.has(name) || /note/.test(kindsOf(element))) return false;
  const label = labelOf(element);
  if (name === "nav" || name === "dialog" || attrs.id === "comments" || isCookieBanner(element)) return true;
  const above = lineage(element.parent).map((at) => at.name);
  if (weight.prose > whole.prose / 2 || above.some((tag) => AUTHORED.has(tag))) return false;
  if (ROLES.test(attrs.role ?? "") || COMMENTS.test(label)) return true;
  if ((name === "form" || FURNITURE.test(label)) && weight.prose < LONGEST_NOTICE + weight.linked) return true;
  if (name === "footer") return !findAll(element, (inner) => /note/.test(kindsOf(inner))).length;
  const linky = weight.linked > weight.prose / 2;
  if (LINKS.test(label) && (linky || weight.prose < 20)) return true;
  const aside = name === "aside" || attrs.role === "complementary" || /\bsidebar\b/.test(label);
  return (aside && linky) || ((aside || name === "header") && !above.includes("article") && !above.includes("main"));
}

/** Removes a site's menus, banners, footers and the like, but nothing that holds one of `spared`. */
export function removeClutter(root: Element, spared: Element[]): void {
  const weigh = scales();
  const kept = new Set(spared.flatMap(lineage));
  prune(root, (element) => !kept.has(element) && isClutter(element, weigh(element), weigh(root)));
}

/**
 * Tells a site's page from a document. A handout may have a header, a footer, a table of contents and a list of links,
 * but it has no menu that leads elsewhere, and no cookie banner. `published` is for a page with scripts or sharing tags.
 */
export function isFromSite(root: Element, published: boolean): boolean {
  const weigh = scales();
  const targetOf = targetsIn(root);
  const leadsAway = (menu: Element): boolean => findAll(menu, "a").filter(targetOf).length <= weigh(menu).links / 2;
  let begun = false;
  return findAll(root, ({ name }) => BLOCKS.has(name)).some((block) => {
    const weight = weigh(block);
    const label = `${block.name} ${block.attrs.role ?? ""} ${labelOf(block)}`;
    const navigation = /\bnav(?:igation|bar)?\b/.test(label);
    const edge = navigation || /\b(?:header|footer|sidebar|menu|banner|contentinfo)\b/.test(label);
    if (isCookieBanner(block) || (block.name === "nav" && leadsAway(block))) return true;
    if (published && edge && (weight.links ? leadsAway(block) : /©|copyright/i.test(plainText(block)))) return true;
    const early = !begun && block.name !== "p" && weigh(root).prose - weight.prose > SHORTEST_ARTICLE;
    if ((edge || early) && isMenu(weight) && leadsAway(block)) return true;
    begun ||= (HEADINGS.has(block.name) || block.name === "p") && weight.prose > 0;
    return false;
  });
}
