import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { blocksOf, titleOf } from "../../src/core/document/block.ts";
import type { DocNode } from "../../src/core/document/node.ts";
import { parsePlain } from "../../src/core/document/plain.ts";
import { withRewrites } from "../../src/core/document/rewrite.ts";
import type { Assessment } from "../../src/core/levels/assessment.ts";
import { levelCsv } from "../../src/core/print/csv.ts";
import { glossedOriginal } from "../../src/core/print/glossed.ts";
import { classPack, type PackVersion } from "../../src/core/print/pack.ts";
import { levelReport, type ReportRow } from "../../src/core/print/report.ts";

const { doc } = parsePlain(
  "# Bee colonies\n\nA colony may forage far. Colonies are large.\n\n## Help\n\nBees forage in towns.\n\n1. Sow seeds.\n2. Leave a refuge.\n\nThey will come.",
);
const source = { title: "Bee colonies", credit: "Meadow Notes", original: { doc, pictures: new Map() } };
const version = (changes: Partial<PackVersion> = {}): PackVersion => ({
  target: "A2",
  doc,
  level: null,
  words: [],
  facts: [],
  ...changes,
});
const entries = (...words: string[]) => words.map((word) => ({ word, definition: `about ${word}` }));

/** A node's text, with stars round what is bold, bars between cells and the paragraph's number first. */
function show({ type, text, marks, attrs, content = [] }: DocNode): string {
  if (text) return marks?.some((mark) => mark.type === "bold") ? `*${text}*` : text;
  const joint = type === "tableRow" ? "|" : type === "table" || type.endsWith("List") ? "\n" : "";
  return (attrs?.number ? `${attrs.number} ` : "") + content.map(show).join(joint);
}
const linesOf = (nodes: DocNode[]): string[] => nodes.flatMap((node) => show(node).split("\n")).filter(Boolean);

describe("class pack", () => {
  it("gives each version the title once, the same numbers, a word bank and the credit", () => {
    const easy = withRewrites(
      doc,
      new Map([
        ["b1", "Bees"],
        ["b2", "A colony flies far."],
      ]),
    );
    const [first, second] = classPack({
      ...source,
      versions: [version({ doc: easy, words: entries("colony") }), version()],
    }).sections;
    const rest = ["Help", "2 Bees forage in towns.", "Sow seeds.", "Leave a refuge.", "3 They will come."];
    expect(first.nodes[0].type).toBe("nameLine");
    expect(linesOf(first.nodes)).toEqual([
      "Bee colonies",
      "1 A *colony* flies far.",
      ...rest,
      "Word bank",
      "colony|about colony",
      "Source: Meadow Notes",
    ]);
    expect(linesOf(second.nodes)).toEqual([
      "Bee colonies",
      "1 A colony may forage far. Colonies are large.",
      ...rest,
      "Source: Meadow Notes",
    ]);
  });

  it("adds a title that the text lacks, but not one that is only its first words", () => {
    const { doc } = parsePlain("Bees fly a very long way to find the flowers that they like best of all.");
    const lines = (title: string) =>
      linesOf(
        classPack({ title, credit: "", original: { doc, pictures: new Map() }, versions: [version({ doc })] })
          .sections[0].nodes,
      );
    expect(lines("Bees")).toEqual(["Bees", expect.stringMatching(/^1 Bees fly/)]);
    expect(lines(titleOf(blocksOf(doc)))).toEqual([expect.stringMatching(/^1 Bees fly/)]);
  });

  it("keys the symbols, and says where a target was missed", () => {
    const { sections } = classPack({
      ...source,
      versions: [
        version({ target: "A1", level: { cefr: "A2", grade: 2 } }),
        version({ target: "B1", level: { cefr: "A2", grade: 9 } }),
        version({ target: "grade-5", level: { cefr: "A2", grade: 6 } }),
        version({ target: "B2" }),
      ],
    });
    const symbols = sections.slice(0, 4).map(({ nodes }) => nodes[0].attrs?.symbol);
    const key = linesOf(sections[4].nodes.filter((node) => node.type === "table")).slice(1);
    expect(new Set(symbols).size).toBe(4);
    expect(key.map((row) => row[0])).toEqual(symbols);
    expect(sections.slice(0, 4).map(({ footer }) => footer)).toEqual(symbols.map((symbol) => `${symbol} Bee colonies`));
    expect(key.map((row) => row.replace(/^.*?\|/, ""))).toEqual([
      "A1|A2, Easier than grade 3|*Target missed: harder than A1*",
      "B1|A2, Grade 9|Target met",
      "Grade 5|A2, Grade 6|*Target missed: harder than Grade 5*",
      "B2|Not measured|Rungs could not grade this text",
    ]);
  });

  it("lists the facts by their places, in reading order", () => {
    const facts = ["b7", "b6", "b3", "b2"].map((blockId) => ({ blockId, message: blockId }));
    const sheet = classPack({ ...source, versions: [version({ facts })] }).sections[1];
    expect(linesOf(sheet.nodes).slice(-5, -1)).toEqual([
      "Paragraph 1|b2",
      "Heading after paragraph 1|b3",
      "List after paragraph 2|b6",
      "Paragraph 3|b7",
    ]);
  });

  it("refuses a fifth version", () => {
    expect(() => classPack({ ...source, versions: Array(5).fill(version()) })).toThrow("1 to 4 levels");
  });
});

it("glosses each word beside its first use, and loses none", () => {
  const { nodes } = glossedOriginal({ ...source, words: entries("refuge", "forage", "colony", "hive") }).sections[0];
  const rows = nodes.filter((node) => node.type === "glossed");
  expect(rows.map((row) => [show(row), ...((row.attrs?.glosses ?? []) as DocNode[]).map(show)])).toEqual([
    ["A *colony* may *forage* far. Colonies are large.", "*colony*: about colony", "*forage*: about forage"],
    ["Bees forage in towns."],
    ["Sow seeds."],
    ["Leave a *refuge*.", "*refuge*: about refuge"],
    ["They will come."],
  ]);
  expect(rows[3].content?.[0].attrs?.start).toBe(2);
  expect(linesOf(nodes)).toContain("hive|about hive");
});

describe("level report", () => {
  const counts = {
    sentences: 80,
    words: 1400,
    syllables: 2000,
    letters: 6000,
    polysyllables: 90,
    complexWords: 70,
    daleChallHardWords: 99,
  };
  const assessment: Assessment = {
    status: "graded",
    genre: "informational",
    level: {
      cefr: "B2",
      cefrScore: 3.1,
      cefrRange: ["B1", "B2"],
      grade: 8,
      gradeScore: 8.2,
      gradeRange: [7, 13],
      firstGuess: 8,
      steps: [],
    },
    formulas: { fleschEase: -4.5, fleschKincaid: 9, daleChall: 8, smog: 11, gunningFog: 12, ari: 10, colemanLiau: 10 },
    counts,
  };
  const rows: ReportRow[] = [
    { name: "bées.docx", assessment, hardWords: ["forage", "refuge"] },
    {
      name: "note.txt",
      assessment: { status: "too-short", genre: null, level: null, formulas: null, counts },
      hardWords: [],
    },
    { name: "old.doc", hardWords: [], error: 'Save it as ".docx", then try again.' },
  ];
  const cells = (rows: ReportRow[]) =>
    Papa.parse<Record<string, string>>(levelCsv(rows), { header: true, skipEmptyLines: true }).data;

  it("gives one text a page", () => {
    expect(linesOf(levelReport([rows[0]]).sections[0].nodes)).toEqual(
      expect.arrayContaining([
        "Reading level|*B2*|Likely B1 to B2",
        "US grade|*Grade 8*|Likely 7 to above 12",
        expect.stringContaining("1,400 words in 80 sentences, or 17.5 words a sentence"),
        "forage, refuge",
        "Flesch-Kincaid|9.0|US grade",
      ]),
    );
  });

  it("gives a folder a table, and the reasons for what it could not grade", () => {
    expect(linesOf(levelReport(rows).sections[0].nodes)).toEqual(
      expect.arrayContaining([
        "3 files: 1 graded, 2 not graded.",
        "bées.docx|*B2*(B1 to B2)|*Grade 8*(7 to above 12)|1,400|forage, refuge",
        expect.stringMatching(/^note\.txt\|There is too little text/),
        `old.doc|${rows[2].error}`,
      ]),
    );
  });

  it("writes CSV for Excel, with numbers as numbers", () => {
    expect(levelCsv(rows)).toMatch(
      /^\uFEFFFile,.*\r\nbées\.docx,B2,B1 to B2,3\.1,Grade 8,7 to above 12,8\.2,informational,1400,80,-4\.5,/,
    );
    expect(cells(rows)[2]).toMatchObject({ File: "old.doc", "Reading level": "", "Why not graded": rows[2].error });
  });

  it.each(["=1+1", "+1", "-1", "@a", "\ta", "=a\nb"])("keeps %j as text in CSV", (name) => {
    expect(cells([{ name, hardWords: [name] }])[0]).toMatchObject({ File: `'${name}`, "Hard words": `'${name}` });
  });
});
