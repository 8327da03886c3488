import { getSchema } from "@tiptap/core";
import { TableKit } from "@tiptap/extension-table";
import { StarterKit } from "@tiptap/starter-kit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import type { DocNode } from "../../src/core/document/node.ts";
import { readPage } from "../../src/main/formats/html/page.ts";
import { readPasted } from "../../src/main/formats/html/paste.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** A node on one line, such as `orderedList3[one | bold(two)]`. */
function sketch({ type, attrs = {}, content = [], text, marks = [] }: DocNode): string {
  if (text) return marks.reduce((inner, mark) => `${mark.attrs?.href ?? mark.type}(${inner})`, text);
  const { id, picture, ...shown } = attrs;
  const name = type + Object.values(shown).join(",");
  const inner = content.map(sketch).join(/paragraph|heading/.test(type) ? "" : type === "listItem" ? " + " : " | ");
  return /^(?:doc|paragraph|listItem|tableCell)$/.test(name) ? inner : `${name.replace("tableRow", "")}[${inner}]`;
}
const pasted = (html: string) => sketch(readPasted(html).doc);
const page = (html: string | Buffer) => sketch(readPage(Buffer.from(html)).doc);

describe("markup", () => {
  test.each([
    ["<h2> A <b>bold</b>\n title</h2>one<div>two</div>three", "heading2[A bold title] | one | two | three"],
    ["<p>H<sub>2</sub>O <b>is <i>wet</i></b>&nbsp;!", "Hsubscript(2)O bold(is )italic(bold(wet)) !"],
    ['<span style="FONT-WEIGHT: 700; text-decoration: line-through">x</span>', "strike(bold(x))"],
    ["<style>.c1,.c2{font-style:italic}</style><span class='c0 c2'>x</span>", "italic(x)"],
    ['<a href="https://a.org/?x&amp;y"><u>a</u></a> <a href="javascript:go()">b</a>', "https://a.org/?x&y(a) b"],
    ["<p align=center><br>a <br> b<br><br>c<br>", "paragraphcenter[ahardBreak[]b] | paragraphcenter[c]"],
    ["<pre>\nif a &lt; b:\r\n  <b>go</b>()\n</pre>", "codeBlock[if a < b:\n  go()]"],
    ["<dl><dt>Dew<dd>Drops<dt>Fog<dd>Cloud</dl>", "bold(Dew) | Drops | bold(Fog) | Cloud"],
    ["<q>evapo&shy;rate</q> the <u>&nbsp;&nbsp;&nbsp;</u>", "“evaporate” the underline(___)"],
    ["<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> cup", "object1/2[] cup"],
    ["<ol start=3 type=a><li><p>c<li>d<li value=9>i</ol>", "orderedList3,a[c | d] | orderedList9,a[i]"],
    ["<ol reversed><li>b<li>a</ol>", "orderedList2[b] | orderedList1[a]"],
    [
      "<ul><li>a<ol><li>b</ol>c<li>d</li><ul><li>e</ul></ul>",
      "bulletList[a + orderedList1[b] + c | d + bulletList[e]]",
    ],
    ["<ol start=2><li><h1>Rain</h1></ol>", "heading1[2. Rain]"],
    [
      "<table><caption>Rain</caption><tfoot><tr><td>e<td></tfoot><tr><th colspan=2><p>a<tr><td rowspan=2>b<td>c<tr><td>d</table>",
      "Rain | table[[tableHeader2[a]] | [tableCell2[b] | c] | [d] | [e | ]]",
    ],
    ["<td>a</td><td>b</td>", "table[[a | b]]"],
    ["<table><tr><td><h1>T</h1><td><table><tr><td>a<td>b</table></table>", "heading1[T] | table[[a | b]]"],
    ["<table border=1><tr><td>Boxed text</table>", "Boxed text"],
    ['a<script>b</script><p hidden>c</p><i style="display: none">d</i><!-- e --><button>f</button>', "a"],
    ["<style>.a,.b{display:none}@media screen{.b{display:block}}</style><p class=a>x<p class=b>y", "y"],
    ["<div aria-hidden=true><p>Behind a banner</div>", "Behind a banner"],
    ['<p><span style="display:block;float:left">T</span>he<span style="display:block">end</span>', "The | end"],
    ['5 <span style="font-family:Symbol">m</span>m', "5 μm"],
    ['<ol><li><p><span>c)</span>Pour<span class="odfLiEnd"/></p></li></ol>', "orderedList3,a[Pour]"],
    ["", ""],
  ])("%s", (html, expected) => expect(pasted(html)).toBe(expected));

  test("pictures come from data: addresses, and others become labels", () => {
    const { doc, pictures, notices } = readPasted(
      `<figure><img alt="Dot" width=40 src="data:image/png;base64,${PNG}"><figcaption>A dot</figure>
       <img alt="A map" src="map.png"><img src="data:image/png;base64,AAAA"><img src="t.gif" width=1 height=1>`,
    );
    expect(sketch(doc)).toBe("imageDot,40,40[] | A dot | objectPicture: A map[]objectPicture: no description[]");
    expect([...pictures.values()]).toEqual([{ type: "image/png", bytes: Buffer.from(PNG, "base64") }]);
    expect(notices?.[0]).toMatch(/^2 pictures/);
  });

  test.each([
    '<p>Rain<a href="#_ftn1" name="_ftnref1">[1]</a> fell.</p><div><hr><div id=ftn1><p><a href="#_ftnref1" name="_ftn1">[1]</a> In May.</div></div>',
    '<p>Rain<sup><a href="#ftnt1" id="ftnt_ref1">[1]</a></sup> fell.</p><hr><div><p><a href="#ftnt_ref1" id="ftnt1">[1]</a><span>&nbsp;In May.</span></div>',
    '<p>Rain<a role="doc-noteref" href="#n" id="r"><sup>1</sup></a> fell.<ol><li id="n"><p>In May.<a href="#r">↩</a></ol>',
    '<p>Rain<sup id="r"><a href="https://a.org/#n">1</a></sup> fell.<p id="n"><a href="#r">1</a>. In May.',
    '<p>Rain<a href="#n">1</a> fell.<aside hidden role="doc-footnote" id="n">1. In May.</aside>',
  ])("notes: %s", (html) => expect(pasted(html)).toBe("RainnoteMark1[] fell. | note1[In May.]"));

  test("a link to a numbered part is no note, and a note keeps a number that opens it", () => {
    expect(pasted('<p>See <a href="#s">2</a>.<p id="s">Two.')).toBe("See 2. | Two.");
    expect(pasted('<p>a<a role="doc-noteref" href="#n">1</a><p id="n">1.5 litres')).toBe(
      "anoteMark1[] | note1[1.5 litres]",
    );
  });

  test("any soup of tags keeps its words, in order, in a document that the editor accepts", () => {
    const schema = getSchema([StarterKit, TableKit]);
    const tag = fc.constantFrom(..."p div b a h1 ul ol li dl dd blockquote pre code br hr span".split(" "));
    const tablePart = fc.constantFrom("<table border=1><tr><td>", "<td>", "<tr><th>", "</table>");
    const piece = fc.oneof(
      fc.constant(""),
      tablePart,
      tag.map((name) => `<${name}>`),
      tag.map((name) => `</${name}>`),
    );
    const wordsIn = (node: DocNode): string[] => node.text?.match(/w\d+/g) ?? (node.content ?? []).flatMap(wordsIn);
    return fc.assert(
      fc.property(fc.array(piece, { maxLength: 60, size: "max" }), (pieces) => {
        const html = pieces.map((part, i) => part || ` w${i} `).join("");
        const { doc } = readPasted(html);
        expect(wordsIn(doc)).toEqual(html.match(/w\d+/g) ?? []);
        schema.nodeFromJSON(doc).check();
      }),
    );
  });

  test.each(["<div>", "<font><p>", "<blockquote>", "<ul><li>", "<table><tr><td>"])("3,000 unclosed %s", (tags) => {
    const blocks = blocksOf(readPage(Buffer.from(`${tags}a <b>b</b> c`.repeat(3000))).doc);
    expect(blocks.map(({ id, text }) => id + text)).toEqual(Array.from({ length: 3000 }, (_, i) => `b${i + 1}a b c`));
  });

  test("too long a text is refused", () => {
    expect(() => readPasted("<p>one two three four five".repeat(100_001))).toThrow(/500,000 words/);
  });
});

describe("pasted text", () => {
  const item = (label: string, text: string, level = 1) =>
    `<p class=MsoListParagraph style='text-indent:-.25in;mso-list:l0\r\nlevel${level} lfo1'><![if !supportLists]><span><span
     style='mso-list:Ignore'>${label}<span style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp; </span></span></span><![endif]>${text}<o:p></o:p></p>`;

  test("Word's items become lists, and keep their numbers across a note", () => {
    const html = `${item("1.", "Boil") + item("o", "gently", 2) + item("2.", "Stir")}<p>Careful!<p><o:p>&nbsp;</o:p>${item("3.", "Pour")}`;
    const expected = "orderedList1[Boil + bulletList[gently] | Stir] | Careful! | orderedList3[Pour]";
    expect(pasted(html)).toBe(expected);
    expect(pasted(html.replace(/<!\[(.*?)\]>/g, "<!--[$1]-->"))).toBe(expected);
  });

  test("Word's letters, numerals and other labels", () => {
    expect(pasted(item("h)", "a") + item("i)", "b"))).toBe("orderedList8,a[a | b]");
    expect(pasted(item("IV.", "a") + item("V.", "b"))).toBe("orderedList4,I[a | b]");
    expect(pasted(item("2.1", "Scope"))).toBe("2.1 Scope");
    expect(pasted(item("4.", "a").replace(/<!\[.*?\]>|mso-list:[^']*/g, ""))).toBe("orderedList4[a]");
  });

  test("Word's settings, comments and deletions are left out", () => {
    expect(
      pasted(`Version:1.0\r\nStartHTML:0000105\r\n<html><head><!--[if gte mso 9]><xml><w:View>Normal</w:View></xml><![endif]--></head>
        <p class=MsoTitle>Owls<p>At <span class=msoDel><del>noon</del></span><ins>night</ins><span class=MsoCommentReference><![if !supportAnnotations]><a
        href="#_msocom_1">[A1]</a><![endif]></span>.<div style='mso-element:comment-list'><p>Sure?</div>`),
    ).toBe("heading1[Owls] | At night.");
  });

  test("Google Docs", () => {
    const run = (text: string, style = "") =>
      `<span style="font-weight:400;white-space:pre-wrap;${style}">${text}</span>`;
    expect(
      pasted(`<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><p dir="ltr">${run("a ")}${run("b", "font-weight:700")}${run("2", "vertical-align:super")}</p><br>
        <ol><li aria-level="1"><p>${run("c")}</p></li><li aria-level="2" style="list-style-type:lower-alpha" value=1><p>${run("d")}</p></li></ol></b>`),
    ).toBe("a bold(b)superscript(2) | orderedList1[c + orderedList1,a[d]]");
  });
});

describe("pages", () => {
  const LONG = "Owls hunt at night, when mice are about, and their soft feathers make almost no sound in the air. "
    .repeat(3)
    .trim();
  const links = '<ul><li><a href="/">Home</a><li><a href="/news">News</a><li><a href="/sport">Sport</a></ul>';
  const story = `<p>${LONG}<p>Short.<div class="share-tools"><a href="/s">Share</a></div>
    <section id="social-life"><h2>Social life</h2><p>${LONG}<ul><li>Barn<li>Snowy</ul></section>`;
  const ARTICLE = `${LONG} | Short. | heading2[Social life] | ${LONG} | bulletList[Barn | Snowy]`;

  test("a site's page gives its article", () => {
    expect(
      page(`<title>Owls | The Post</title><header><h1><a href="/">The Post</a></h1><nav>${links}</nav></header>
        <div id="cookie-bar"><p>We use cookies to improve your visit.</div>
        <main><article class="tag-social"><header><h1>Owls</h1></header>${story}<footer>Filed under birds</footer></article>
        <section id="comments"><p>${LONG.repeat(3)}</section></main><aside>Weather</aside><footer>© The Post</footer>`),
    ).toBe(`heading1[Owls] | ${ARTICLE}`);
  });

  test("so does one made only of divs, with its title where it has no headline", () => {
    const html = (headline: string) =>
      `<title>Owls - The Post</title><div>${links}</div><div>${headline}<div><div>${story}</div><div>Most read${links}</div></div></div><div>All rights reserved</div>`;
    expect(page(html("<h1>Owls</h1><p>By night.</p>"))).toBe(`heading1[Owls] | By night. | ${ARTICLE}`);
    expect(page(html(""))).toBe(`heading1[Owls] | ${ARTICLE}`);
  });

  test("a handout arrives whole", () => {
    const html = `<title>Untitled</title><header><h1>Owls</h1><p>Name:</header><nav><a href="#q">Questions</a></nav><main><p>${LONG}</main>
      <aside>Tip</aside><h2 id="q">Questions</h2><div class="comments">Why?</div>${links}<footer>Class 4</footer>`;
    expect(page(html)).toBe(pasted(html));
    expect(page(html)).toMatch(/^heading1\[Owls\] \| Name: .* Tip .* Why\? \| bulletList.* Class 4$/);
    for (const other of [`${html}<script>mark()</script>`, `<div><h1>Links</h1>${links}</div>`])
      expect(page(other)).toBe(pasted(other));
  });

  test("encodings", () => {
    expect(page(Buffer.from("\uFEFF<meta charset=utf-8>café", "utf16le"))).toBe("café");
    expect(page(Buffer.from("<p>\x93caf\xE9\x94", "latin1"))).toBe("“café”");
    expect(page(Buffer.from('<meta charset="iso-8859-2">\xA3\xF3d\xBC', "latin1"))).toBe("Łódź");
    expect(page('<meta charset="iso-8859-1">café')).toBe("café");
  });

  test("a page without its text, or with binary data, is explained", () => {
    expect(() => page('<div id="app"></div><script src="app.js"></script>')).toThrow(/saved without its text/);
    expect(() => page("\0\x01\x02")).toThrow(/binary data/);
  });
});
