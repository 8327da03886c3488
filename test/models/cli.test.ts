import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { EASY, fileIn, HARD, rungs, scratch } from "../helpers.ts";

const lines = (...rows: unknown[]) =>
  rows.map((row) => (typeof row === "string" ? row : JSON.stringify(row))).join("\r\n");

test("assess gives a line for each row, with offsets into its text, and goes on past a bad one", () => {
  const home = scratch();
  const text = `Our 😀 roads\r\n\r\n${HARD.replace(" has ", " has\r\n")}`;
  const result = rungs(home, [
    "assess",
    fileIn(home, "a.jsonl", lines({ id: "x", text, other: 1 }, "{oops", "", { text: "Hi there." })),
    "--json",
  ]);
  const [graded, bad, short] = result.rows();
  expect([result.status, bad.error, result.stderr]).toEqual([
    1,
    expect.stringMatching(/not JSON/),
    expect.stringMatching(/line 2/),
  ]);
  expect(graded).toMatchObject({
    id: "x",
    status: "graded",
    genre: "informational",
    formulas: { fleschKincaid: expect.any(Number) },
  });
  const last = graded.sentences.at(-1);
  expect([last.text, text.slice(last.words[1].start, last.words[1].end)]).toEqual([
    text.slice(text.indexOf("Critics")),
    "contend",
  ]);
  expect(last.phrases[0]).toMatchObject({
    type: expect.stringMatching(/^(?:NP|VP|PP|ADJP)$/),
    score: expect.any(Number),
  });
  expect(short).toMatchObject({
    status: "too-short",
    cefr: null,
    gradeScore: null,
    sentences: [{ cefrScore: expect.any(Number) }],
  });
});

test("assess reads standard input and folders", () => {
  const home = scratch();
  expect(rungs(home, ["assess", "-"], EASY).stdout).toMatch(/Reading level +A[12]/);
  mkdirSync(join(home, "texts"));
  for (const name of ["b.md", "a.txt", "c.png"]) fileIn(join(home, "texts"), name, EASY);
  expect(
    rungs(home, ["assess", join(home, "texts"), "--json"])
      .rows()
      .map(({ id }) => id.slice(-4)),
  ).toEqual([".txt", "b.md"]);
});

test("simplify keeps the layout, measures what it wrote, and saves each level", () => {
  const home = scratch();
  const file = fileIn(home, "roads.md", `# Roads\n\n${HARD}\n\n* ${EASY}\n`);
  const result = rungs(home, [
    "simplify",
    file,
    "--to",
    "A2,grade-6",
    "--effort",
    "quick",
    "--model",
    inject("model"),
    "-o",
    join(home, "out"),
    "--json",
  ]);
  const rows = result.rows();
  expect([result.status, rows.map(({ target }) => target), readdirSync(join(home, "out"))]).toEqual([
    0,
    ["A2", "grade-6"],
    ["roads.A2.md", "roads.grade-6.md"],
  ]);
  const saved = join(home, "out", "roads.A2.md");
  expect(readFileSync(saved, "utf8")).toBe(rows[0].output);
  expect(rows[0].output).toSatisfy(
    (output: string) => output.startsWith("# Roads\n\n") && output.endsWith(`\n\n* ${EASY}\n`),
  );
  expect(rows[0].generatedTokens).toBeGreaterThan(0);
  expect(rungs(home, ["assess", saved, "--json"]).rows()[0].cefrScore).toBe(rows[0].cefrScore);
});

test("with no model, the built-in rewriter runs, and eval scores it", () => {
  const home = scratch();
  const [text, plain] = ["They purchased approximately 40 additional vehicles.", "They bought about 40 more cars."];
  const rows = fileIn(home, "rows.jsonl", lines({ id: 1, text, references: [plain] }));
  const result = rungs(home, ["simplify", rows, "--method", "controlled", "--json"]);
  expect(result.rows()).toMatchObject([{ output: expect.stringMatching(/^They bought about 40 /), flags: [] }]);
  const score = (outputs: string) => rungs(home, ["eval", rows, fileIn(home, "out.txt", outputs), "--json"]).rows()[0];
  expect(score(text)).toMatchObject({ add: 0, compression: 1, meaning: 100 });
  expect(score(result.stdout).sari).toBeGreaterThan(score(text).sari + 20);
});

test("convert, pack and the level report make files that read back", () => {
  const home = scratch();
  const file = fileIn(home, "roads.md", `# Roads\n\n${HARD}\n\n- **one** thing\n`);
  const made = (name: string, ...args: string[]) => {
    expect(rungs(home, [...args, "-o", join(home, name)]).status).toBe(0);
    return join(home, name);
  };
  const textOf = (path: string) => readFileSync(made("back.md", "convert", path), "utf8");
  expect(textOf(made("roads.docx", "convert", file))).toBe(readFileSync(file, "utf8"));
  expect(textOf(made("pack.html", "pack", file, "--to", "B1,B2", "--credit", "Our paper"))).toMatch(
    /Word bank[\s\S]*Our paper[\s\S]*Teacher’s sheet/,
  );
  expect(readFileSync(made("report.csv", "assess", fileIn(home, "=sum.txt", EASY)), "utf8")).toMatch(
    /'=sum\.txt.*A[12]/,
  );
});

test("compare takes two files or a batch", () => {
  const home = scratch();
  const [text, output] = ["It is 412 metres long.", "It is 421 metres long."];
  expect(rungs(home, ["compare", fileIn(home, "a.txt", text), fileIn(home, "b.txt", output)]).stdout).toMatch(
    /“412 metres” became “421 metres”/,
  );
  expect(
    rungs(home, ["compare", fileIn(home, "c.jsonl", lines({ text, output: text })), "--json"]).rows(),
  ).toMatchObject([{ meaning: 100, flags: [] }]);
});

test("models and doctor use a real model", () => {
  const home = scratch();
  expect(rungs(home, ["models", "add", inject("model")]).status).toBe(0);
  expect(rungs(home, ["models", "list"]).stdout).toMatch(/\* SmolLM2-135M[\s\S]*recommended/);
  expect(rungs(home, ["doctor"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/SmolLM2-135M\S* wrote \d+ tokens/),
  });
});

test.each([
  [["assess", "missing.txt"], /missing.txt: There is no such file/],
  [["simplify", "FILE"], /--to B1/],
  [["simplify", "FILE", "--to", "C9"], /not a target/],
  [["simplify", "FILE", "--to", "B1", "--method", "paragraph"], /needs a model/],
  [["simplify", "FILE", "--dial", "W=9"], /goes from/],
  [["simplify", "FILE", "--to", "B1", "--tracked"], /Word file/],
  [["convert", "FILE", "-o", "FILE"], /never overwrites/],
  [["library", "backup", "FILE"], /already a file/],
  [["library", "restore", "FILE"], /not a Rungs backup/],
  [["simplify", "FILE", "--to", "B1", "--model", "FILE"], /not a GGUF/],
  [["simplify", "FILE", "--to", "B1", "--model", "MODEL", "-o", "FILE"], /never overwrites/],
  [["models", "get", "nothing"], /Choose from/],
])("%j fails with a reason", (args, reason) => {
  const home = scratch();
  const places: Record<string, string> = { FILE: fileIn(home, "a.txt", HARD), MODEL: inject("model") };
  expect(
    rungs(
      home,
      args.map((argument) => places[argument] ?? argument),
    ),
  ).toMatchObject({ status: 1, stderr: expect.stringMatching(reason) });
  expect(readFileSync(places.FILE, "utf8")).toBe(HARD);
});
