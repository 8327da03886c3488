import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { blocksOf } from "../../src/core/document/block.ts";
import { OBJECT } from "../../src/core/document/node.ts";
import { type FinalBlock, patchDocx } from "../../src/main/formats/docx/patch.ts";
import { readDocx } from "../../src/main/formats/docx/read.ts";
import { readOdt } from "../../src/main/formats/odt/read.ts";
import {
  cell,
  control,
  deleted,
  docx,
  field,
  fieldMark,
  fieldStart,
  inserted,
  item,
  link,
  mapParts,
  note,
  noteMark,
  PNG,
  p,
  partOf,
  picture,
  r,
  rejected,
  revisedMark,
  run,
  set,
  simpleField,
  sketch,
  style,
  styled,
  table,
  textBox,
  zipOf,
} from "./word-files.ts";

const seen = (file: Uint8Array): string => sketch(readDocx(file).doc);
const read = (body: string, parts?: Record<string, string>): string => seen(docx(body, parts));
const blocksIn = (file: Uint8Array): FinalBlock[] => blocksOf(readDocx(file).doc);
const textsIn = (file: Uint8Array): string[] => blocksIn(file).map(({ text }) => text);
const patch = (file: Uint8Array, blocks: FinalBlock[], tracked = true): Uint8Array =>
  patchDocx(file, blocks, { tracked, author: "Teacher", date: new Date(0) });
const rewrite = (file: Uint8Array, texts: string[], tracked = true): Uint8Array =>
  patch(
    file,
    blocksIn(file).map((block, i) => ({ ...block, text: texts[i] ?? block.text })),
    tracked,
  );

/** The text with [-deletions-], [+insertions+], «fields» and ⟦comments⟧. */
const markup = (xml: string): string =>
  xml
    .replace(/<w:(ins|del) [^>]*"Teacher"[^>]*\/>/g, (_, kind) => `(${kind} ¶)`)
    .replace(/<w:(ins|del) [^>]*"Teacher"[^>]*>(.*?)<\/w:\1>/g, (_, kind, runs) =>
      kind === "ins" ? `[+${runs}+]` : `[-${runs}-]`,
    )
    .replace(/<w:fldChar w:fldCharType="(\w+)"\/>/g, (_, type) => (type === "begin" ? "«" : type === "end" ? "»" : "="))
    .replace(/<w:commentRange(Start|End)[^>]*>/g, (_, end) => (end === "Start" ? "⟦" : "⟧"))
    .replace(/<\/w:p>/g, "¶")
    .replace(/<[^>]*>|\r\n/g, "");
const changes = (body: string, ...texts: string[]): string => markup(partOf(rewrite(docx(body), texts)));

const level = (depth: number, format: string, text = "", more = ""): string =>
  `<w:lvl w:ilvl="${depth}">${set("start", 1)}${set("numFmt", format)}${more}${set("lvlText", text)}</w:lvl>`;
const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "decimal", "%1.")}${level(1, "lowerLetter", "%2)")}${level(2, "bullet", "•")}</w:abstractNum>
  <w:abstractNum w:abstractNumId="1">${level(0, "upperRoman", "%1", set("pStyle", "H1"))}${level(1, "decimal", "%1.%2", set("pStyle", "H2"))}</w:abstractNum>
  <w:num w:numId="1">${set("abstractNumId", 0)}</w:num><w:num w:numId="3">${set("abstractNumId", 1)}</w:num>
  <w:num w:numId="2">${set("abstractNumId", 0)}<w:lvlOverride w:ilvl="0">${set("startOverride", 1)}</w:lvlOverride></w:num>`;
const headings = [1, 2]
  .map((n) => style(`H${n}`, `heading ${n}`, `<w:pPr><w:numPr>${set("numId", 3)}</w:numPr></w:pPr>`))
  .join("");
const BOLD = "<w:b/>";
const WEB = "link[href=https://example.org/?a=1&b=2]";

describe("reading", () => {
  it("finds headings by name, inheritance and outline level, in any language", () => {
    const styles =
      style("berschrift1", "heading 1", `<w:rPr>${BOLD}</w:rPr>`) +
      style("Mine", "Mine", set("basedOn", "berschrift1")) +
      style("Toc", "TOC Heading", `${set("basedOn", "berschrift1")}<w:pPr>${set("outlineLvl", 9)}</w:pPr>`) +
      style("Loop", "Loop", set("basedOn", "Loop")) +
      style("Zitat", "Quote");
    const body = ["berschrift1", "Mine", "Toc", "Loop", "Zitat"].map((id) => styled(set("pStyle", id), id)).join("");
    expect(read(body + styled(set("outlineLvl", 2) + set("jc", "center"), "Own"), { styles })).toBe(
      "heading[level=1](berschrift1) | heading[level=1](Mine) | bold{Toc} | Loop | blockquote(Zitat) | heading[textAlign=center level=3](Own)",
    );
  });

  it("keeps each item's real number", () => {
    const body = [
      item(1, 0, "One"),
      item(1, 0, "Two"),
      item(1, 1, "Sub"),
      item(1, 2, "Dot"),
      p("Note"),
      item(1, 0, "Three"),
      item(1, 1, "Sub"),
      item(2, 0, "Again"),
      item(0, 0, "Plain"),
    ];
    expect(read(body.join(""), { numbering })).toBe(
      "orderedList[start=1](One | Two | orderedList[start=1 type=a](Sub | bulletList(Dot))) | Note | orderedList[start=3](Three | orderedList[start=1 type=a](Sub)) | orderedList[start=1](Again) | Plain",
    );
  });

  it("shows the numbers of headings, and leaves them to Word on the way back", () => {
    const file = docx(["H1", "H2", "H1", "H2"].map((id) => styled(set("pStyle", id), "Tides")).join(""), {
      numbering,
      styles: headings,
    });
    expect(textsIn(file)).toEqual(["I Tides", "I.1 Tides", "II Tides", "II.1 Tides"]);
    expect(markup(partOf(rewrite(file, ["I Waves"])))).toBe("[-Tides-][+Waves+]¶Tides¶Tides¶Tides¶");
  });

  it("merges cells, and leaves out deleted rows", () => {
    const rows = [
      `<w:trPr><w:tblHeader/></w:trPr>${cell(p("Wide"), set("gridSpan", 2))}`,
      cell(p("Tall"), set("vMerge", "restart")) + cell(p()),
      control("", cell(p(), "<w:vMerge/>") + cell(p("End"))),
      `<w:trPr><w:del/></w:trPr>${cell(p(deleted("Gone")))}`,
    ];
    expect(read(table(...rows))).toBe(
      "table(tableRow(tableHeader[colspan=2](Wide)) | tableRow(tableCell[rowspan=2](Tall) | ) | tableRow(End))",
    );
  });

  it.each([
    [
      p(r("a", BOLD), r("b", BOLD), r("c", set("b", 0)), r("2", set("vertAlign", "subscript"))),
      "bold{ab}csubscript{2}",
    ],
    [p(r("a", set("rStyle", "Em")), r("b", set("rStyle", "Em") + set("i", "false"))), "italic{a}b"],
    [p(link(r("a", set("u", "single"))), '<w:hyperlink r:id="script">', "b", "</w:hyperlink>"), `${WEB}{a}b`],
    [p(field(' HYPERLINK "https://a.org" \\l "b" ', "a")), "link[href=https://a.org#b]{a}"],
    [p("On ", field("DATE", "2 May"), " ", simpleField("PAGE", "4"), field("XE x")), "On field{2 May} field{4}"],
    [p(fieldStart("TOC"), "a") + p("b", fieldMark("end"), "c"), "field{a} | field{b}c"],
    [p(fieldMark("begin")) + p("Still here"), "field{Still here}"],
    [p(control(set("tag", "MENDELEY_CITATION_v3"), r("(Ito)")), control("", r("!"))), "field{(Ito)}!"],
    [control("", p("a", r("secret", "<w:vanish/>"))), "a"],
    [p("at ", deleted("noon"), inserted("night")), "at night"],
    [styled(revisedMark("del"), "Joined ") + p("up"), "Joined up"],
    [
      p(" a \u00A0", run("<w:tab/>"), " b ", run("<w:br/>"), " c", run('<w:br w:type="page"/>'), "d ") + p(),
      "a b<hardBreak>c d",
    ],
    [
      p("eva", run("<w:softHyphen/>"), "porate x", run("<w:noBreakHyphen/>"), "ray &amp; &#233;"),
      "evaporate x-ray & é",
    ],
    [p("5 ", r("m", '<w:rFonts w:ascii="Symbol"/>'), "m", run('<w:sym w:font="Symbol" w:char="F0B1"/>')), "5 μm±"],
    [p("Host", textBox(p("Boxed"))) + p("Next"), "Host | Boxed | Next"],
    [p(picture(), picture("lost")), "<image[alt=A dot width=200 height=50]><object[label=Picture: A dot]>"],
    [
      p("<m:oMath><m:f><m:num><m:r><m:t>x+1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>"),
      "<object[label=Equation: ((x+1)/2)]>",
    ],
  ])("reads inline content %#", (body, expected) => {
    expect(read(body, { styles: style("Em", "Emphasis", "<w:rPr><w:i/></w:rPr>"), header: p("Running head") })).toBe(
      expected,
    );
  });

  it("keeps a picture's bytes once", () => {
    expect([...readDocx(docx(p(picture(), picture()))).pictures.values()]).toEqual([
      { type: "image/png", bytes: new Uint8Array(PNG) },
    ]);
  });

  it("numbers notes in the order of their marks", () => {
    const parts = {
      footnotes: note(7, "Second") + note(9, "First") + note(3, "Unused"),
      endnotes: note(7, "Last", "endnote"),
    };
    expect(read(p("a", noteMark(7, "endnote"), noteMark(9), noteMark(7)), parts)).toBe(
      "a<noteMark[label=i]><noteMark[label=1]><noteMark[label=2]> | note[label=1](First) | note[label=2](Second) | note[label=i](Last)",
    );
  });

  it.each([
    [
      "the strict format",
      (xml: string) =>
        xml.replace(/schemas.openxmlformats.org\/(wordprocessingml|officeDocument)\/2006/g, "purl.oclc.org/ooxml/$1"),
    ],
    ["other prefixes", (xml: string) => xml.replace(/\bw:/g, "ns0:").replace("xmlns:w=", "xmlns:ns0=")],
    ["a byte order mark and indented XML", (xml: string) => `\uFEFF${xml.replaceAll("><", ">\n  <")}`],
  ])("reads and writes %s", (_, change) => {
    const file = mapParts(docx(p("A ", r("big", BOLD), " ", link("dog"))), change);
    const result = patch(file, [{ id: "b1", text: "A large dog", comments: [{ message: "Check" }] }]);
    expect(seen(result)).toBe(`A bold{large} ${WEB}{dog}`);
    expect(partOf(result)).toContain("xmlns:w=");
  });

  it("refuses what is damaged, too long or not Word", () => {
    const file = docx(p("Text"));
    expect(() => readDocx(file.subarray(0, 300))).toThrow("damaged");
    expect(() => readDocx(mapParts(file, (xml) => xml.replace(/<\/w:p>.*/, "")))).toThrow("damaged");
    expect(() => readDocx(zipOf({ "a.txt": "a" }))).toThrow("not a Word document");
    expect(() => readDocx(docx(p("word ".repeat(1000)).repeat(501)))).toThrow("500,000 words");
  });
});

describe("the way back", () => {
  const cite = (name: string) => field(`CITE ${name}`, `(${name})`);
  const parts = {
    footnotes: note(1, "A hard note."),
    header: p("Head"),
    numbering,
    comments: `<w:comment w:id="1" w:author="Editor">${p("Theirs")}</w:comment>`,
  };
  const full = docx(
    p(
      '<w:commentRangeStart w:id="1"/>',
      "We met at ",
      deleted("noon"),
      inserted("dead of night"),
      '<w:commentRangeEnd w:id="1"/>',
      run('<w:commentReference w:id="1"/>'),
      " on ",
      field("DATE", "2 May"),
      ".",
      noteMark(1),
    ) +
      item(1, 0, "A hard step.") +
      table(cell(p("A hard cell."))) +
      p("See ", link("the hard page"), ".", textBox(p("A hard box."))),
    parts,
  );
  const easy = blocksIn(full).map((block) => ({
    ...block,
    text: block.text.replace("A hard", "An easy").replace(/hard|dead of/, "late"),
  }));

  it("changes no byte without an edit, and no other part with one", () => {
    expect(patch(full, blocksIn(full))).toEqual(full);
    const [before, after] = [full, rewrite(full, [textsIn(full)[0], "A step."], false)].map((file) => unzipSync(file));
    expect({ ...after, "word/document.xml": 0 }).toEqual({ ...before, "word/document.xml": 0 });
    expect(Buffer.from(after["word/document.xml"]).toString()).toBe(partOf(full).replace("A hard step", "A step"));
  });

  it("reaches insertions, cells, links, notes and both copies of a text box", () => {
    const result = patch(full, easy);
    expect(markup(partOf(result))).toBe(
      "⟦We met at noon[-dead of-][+late+] night⟧ on «DATE=2 May».¶[-A hard-][+An easy+] step.¶[-A hard-][+An easy+] cell.¶See the [-hard-][+late+] page.[-A hard-][+An easy+] box.¶[-A hard-][+An easy+] box.¶¶",
    );
    expect(markup(partOf(result, "footnotes"))).toBe(" [-A hard-][+An easy+] note.¶");
    expect(partOf(result)).toMatch(/"Editor"[^>]*><w:del [^>]*"Teacher".*?<\/w:del><\/w:ins><w:ins [^>]*"Teacher"/);
  });

  it.each([
    [p("The enor", r("mous", BOLD), " dog"), "The big dog", "The big dog"],
    [p("The ", r("enormous", BOLD), " dog"), "The big dog", "The bold{big} dog"],
    [p("See ", link("this"), "."), "See also this now.", `See also ${WEB}{this} now.`],
    [p(link("this")), "See this now", `See ${WEB}{this} now`],
    [p("Go on ", link("here"), "."), "Go there.", `Go ${WEB}{there}.`],
    [p("Go", noteMark(1), " on"), "Walk on", "Walk<noteMark[label=1]> on | note[label=1](A hard note.)"],
    [p("a b"), `a <b> &\u0001 c${OBJECT}\nd`, "a <b> & c<hardBreak>d"],
  ])("gives new words the right formatting %#", (body, text, expected) => {
    for (const tracked of [true, false]) expect(seen(rewrite(docx(body, parts), [text], tracked))).toBe(expected);
  });

  it.each([
    [
      p("As ", cite("A"), " shows, cats sleep a lot"),
      "Cats sleep a lot (A)",
      "[-As-][+Cats sleep a lot+] «CITE A=(A)»[- shows, cats sleep a lot-]¶",
    ],
    [p("Yes", field("CITE", " (A)"), "."), "Yes indeed (A).", "Yes[+ indeed+]«CITE= (A)».¶"],
    [p("Yes ", cite("A"), "."), "Yes.", "Yes[- «CITE A=(A)»-].¶"],
    [p("On ", simpleField("DATE", "Monday")), "On time", "On [-«DATE=Monday»-][+time+]¶"],
  ])("keeps a field whole %#", (body, text, expected) => {
    expect(changes(body, text).replaceAll("-][-", "")).toBe(expected);
  });

  it("moves a citation that changes places with another", () => {
    const result = rewrite(
      docx(p("Cats ", cite("Ito"), " and dogs ", cite("Roy"), ".")),
      ["Dogs (Roy) and cats (Ito)."],
      false,
    );
    expect(markup(partOf(result))).toBe("Dogs «CITE Roy=(Roy)» and cats «CITE Ito=(Ito)».¶");
  });

  it("adds, deletes and moves paragraphs, and fills an empty cell", () => {
    const file = docx(
      p("One") +
        p('<w:bookmarkStart w:id="1" w:name="x"/>', "Two", '<w:bookmarkEnd w:id="1"/>') +
        table(cell(p()) + cell(p("Only"))) +
        item(1, 0, "Step"),
      { numbering },
    );
    const blocks = [
      ["new", "Top"],
      ["b3", "Typed"],
      ["b5", "Step"],
      ["b1", "One"],
    ].map(([id, text]) => ({ id, text }));
    expect(markup(partOf(patch(file, blocks)))).toBe(
      "(ins ¶)[+Top+]¶(del ¶)[-One-]¶[-Two-]¶[+Typed+]¶[-Only-]¶(ins ¶)Step¶[+One+]¶",
    );
    expect(seen(patch(file, blocks, false))).toBe("Top | table(tableRow(Typed | )) | orderedList[start=1](Step | One)");
    expect(partOf(patch(file, blocks, false))).toContain('w:name="x"');
  });

  it("adds comments beside those that are there, and only with tracked changes", () => {
    const blocks = easy.map((block, i) =>
      i === 1 ? { ...block, comments: [{ message: "Is <this> right?", span: { start: 3, end: 12 } }] } : block,
    );
    const result = patch(full, blocks);
    expect(markup(partOf(result))).toContain("[-A hard-][+An +]⟦[+easy+] step⟧.");
    expect(partOf(result, "comments")).toMatch(
      /w:id="1" w:author="Editor".*w:id="(?!1")\d+" w:author="Teacher".*Is &lt;this&gt; right/,
    );
    expect(partOf(patch(full, blocks, false), "comments")).toBe(partOf(full, "comments"));
  });

  const word = fc.constantFrom("cat", "dog", "sun", "rain", "é😀", "1", "don’t", "(Ito)", ",", ".");
  const words = fc
    .array(fc.tuple(word, fc.constantFrom(" ", " ", " ", "", "  ")), { minLength: 1, maxLength: 4 })
    .map((all) => all.flat().join(""));
  const makers: ((text: string) => string)[] = [
    r,
    r,
    link,
    inserted,
    deleted,
    (text) => r(text, BOLD),
    (text) => r(text, "<w:vanish/>"),
    (text) => link(inserted(text)),
    (text) => control("", r(text)),
    (text) => field("CITE", text.trim()),
    (text) => field("HYPERLINK https://a.org", text),
    (text) => simpleField("DATE", text.trim()),
    (text) => run(`<w:t>${text.trim()}</w:t><w:tab/><w:t>sun</w:t><w:br/><w:t>rain</w:t>`),
    (text) => textBox(p(text)),
    () => picture(),
  ];
  const paragraph = fc.array(fc.tuple(fc.constantFrom(...makers), words), { maxLength: 5 });
  const plan = fc.record({
    fate: fc.constantFrom("keep", "edit", "edit", "edit", "delete", "add"),
    edits: fc.array(fc.tuple(fc.nat(12), fc.nat(3), fc.array(word, { maxLength: 3 })), { minLength: 1, maxLength: 3 }),
    comment: fc.option(fc.tuple(fc.nat(20), fc.nat(20)), { freq: 2 }),
  });

  it("gives the original when rejected, and the rewrite when accepted or clean", () => {
    const shape = fc.array(fc.tuple(paragraph, fc.constantFrom(0, 0, 1, 2)), { minLength: 1, maxLength: 4 });
    return fc.assert(
      fc.property(shape, fc.array(plan, { minLength: 6, maxLength: 6 }), (paragraphs, plans) => {
        const body = paragraphs.map(([runs, kind]) => {
          const content = runs.map(([make, text]) => make(text));
          return [p(...content), table(cell(p(...content))), styled(revisedMark("del"), ...content)][kind];
        });
        const file = docx(body.join(""));
        const blocks = blocksIn(file).flatMap(({ id, text }, i): FinalBlock[] => {
          const { fate, edits, comment } = plans[i % plans.length];
          const pieces = text.split(" ");
          for (const [at, count, others] of fate === "edit" ? edits : [])
            if (
              !pieces
                .slice(at, at + count)
                .join()
                .includes(OBJECT)
            )
              pieces.splice(at, count, ...others);
          const comments = comment
            ? [{ message: "Check", span: { start: comment[0], end: comment[0] + comment[1] } }]
            : [];
          const block = { id, text: pieces.join(" "), comments: /😀/u.test(pieces.join()) ? [] : comments };
          if (!block.text || (fate === "delete" && !text.includes(OBJECT))) return [];
          const hostsBox = body.join().includes("txbx");
          return fate === "add" && !hostsBox ? [block, { id: `new${i}`, text: "New cat." }] : [block];
        });
        const tracked = patch(file, blocks);
        for (const result of [tracked, patch(file, blocks, false)])
          expect(textsIn(result)).toEqual(blocks.map(({ text }) => text));
        expect(seen(rejected(tracked))).toBe(seen(file));
        const ids = partOf(tracked).match(/(?<=<w:(?:ins|del|commentReference) w:id=")\d+/g) ?? [];
        expect(new Set(ids).size).toBe(ids.length);
      }),
    );
  });

  it.skipIf(spawnSync("soffice", ["--version"]).error)(
    "opens in LibreOffice with our changes and theirs",
    () => {
      const folder = mkdtempSync(join(tmpdir(), "rungs-word-"));
      try {
        writeFileSync(
          join(folder, "a.docx"),
          patch(
            full,
            easy.map((block) => ({ ...block, comments: [{ message: "Check" }] })),
          ),
        );
        spawnSync(
          "soffice",
          [`-env:UserInstallation=${pathToFileURL(folder)}`, "--headless", "--convert-to", "odt", "a.docx"],
          { cwd: folder },
        );
        const odt = readFileSync(join(folder, "a.odt"));
        const content = Buffer.from(unzipSync(odt)["content.xml"]).toString();
        for (const author of ["Teacher", "Editor"]) expect(content).toContain(`<dc:creator>${author}<`);
        expect(
          blocksOf(readOdt(odt).doc)
            .slice(1, 4)
            .map(({ text }) => text),
        ).toEqual(["An easy step.", "An easy cell.", "See the late page."]);
      } finally {
        rmSync(folder, { recursive: true });
      }
    },
    120_000,
  );
});
