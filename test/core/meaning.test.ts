import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { align } from "../../src/core/meaning/align.ts";
import { passageOf } from "../../src/core/meaning/passage.ts";
import { sliceOf } from "../../src/core/text/span.ts";
import { localScorer } from "../../src/main/inference/scorer.ts";
import { readRows } from "../../training/rows.ts";

const scorer = localScorer();
const kinds = async (text: string, output: string, keep?: string[]) =>
  (await scorer.compare(text, output, { keep })).flags.map((flag) => flag.kind);

test.each(
  readRows<{ case: string; text: string; output: string; flags: string[] }>("test/fixtures/meaning-cases.jsonl"),
)("case: $case", async ({ text, output, flags }) =>
  expect(await kinds(text, output)).toEqual(flags.length ? expect.arrayContaining(flags) : []),
);

describe("rules", () => {
  test.each([
    ["number", "It cost $3.5 million.", "It cost $3.5 billion."],
    ["number", "It cost $40.", "It cost £40."],
    ["number", "More than 50 people came.", "Fewer than 50 people came."],
    ["number", "Up to 50 people came.", "50 people came."],
    ["number", "It fell to -5 degrees.", "It fell to 5 degrees."],
    ["number", "Water it after two days.", "Water it after two weeks."],
    ["number", "She has 5 cats and 3 dogs.", "She has 3 cats and 5 dogs."],
    ["number", "Some people came.", "Forty people came."],
    ["number", "The train leaves at 9:15.", "The train leaves at 9:50."],
    ["name", "Dancevic collapsed on court.", "Vladimir Dancevic fell on court."],
    ["name", "They met in Austria.", "They met in Australia."],
    ["name", "They met on Monday.", "They met on Tuesday."],
    ["quotation", "“I was dizzy,” said Ana.", "I was dizzy. Ana said so."],
    ["quotation", "Ana found it hard.", "Ana said, “It is too difficult for me.”"],
    ["quotation", "“I never said we would close it,” said Ana.", "“We would close it,” said Ana."],
    ["dropped", "The bridge opened in 1931.", "The bridge opened."],
  ])("%s: %s → %s", async (kind, text, output) => expect(await kinds(text, output)).toContain(kind));

  test.each([
    ["About 1,200 people came.", "About 1200 people came."],
    ["Two hundred and five people came.", "205 people came."],
    ["It rose by 50 per cent.", "It went up by 50%."],
    ["It is 5km away.", "It is 5 kilometres away."],
    ["It took three decades.", "It took 30 years."],
    ["It cost £2m.", "It cost 2 million pounds."],
    ["He is a 12-year-old boy.", "He is a boy. He is twelve years old."],
    ["Ethiopia's farmers grow it.", "Ethiopian farmers grow it."],
    ["The United Nations agreed.", "The UN agreed."],
    ["“We are ready,” said Ana, “for anything.”", "Ana said, “We are ready for anything.”"],
    ["“I was dizzy,” said Ana.", "Ana said that she was dizzy."],
  ])("no rule objects: %s → %s", async (text, output) =>
    expect((await kinds(text, output)).filter((kind) => ["number", "name", "quotation"].includes(kind))).toEqual([]),
  );

  test("a keep-term must stay", async () => {
    expect(await kinds("Plants need photosynthesis.", "Plants need to make food.", ["Photosynthesis"])).toContain(
      "term",
    );
    expect(await kinds("Plants need water.", "Plants must have water.", ["photosynthesis"])).toEqual([]);
  });
});

test("meaning does not reward overlap", async () => {
  const text = "The committee rejected the proposal because it was too expensive.";
  const [free, close] = [
    "The group said no to the plan. It cost too much.",
    "The committee accepted the proposal because it was too expensive.",
  ];
  expect((await scorer.compare(text, free)).meaning).toBeGreaterThan((await scorer.compare(text, close)).meaning);
});

test("a flag points at its words", async () => {
  const output = "It is old. The bridge is 421 metres long.";
  const [flag] = (await scorer.compare("It is old. The bridge is 412 metres long.", output)).flags;
  expect(flag.output && sliceOf(output, flag.output)).toBe("421 metres");
});

test("alignment uses every sentence once, in order", () => {
  const text = fc.array(
    fc.constantFrom("Otters eat fish.", "Rivers flood in spring.", "The fish swim up rivers.", "Nobody knows."),
    { minLength: 1, maxLength: 7 },
  );
  return fc.assert(
    fc.property(text, text, (before, after) => {
      const sides = { source: before.join(" "), output: after.join(" ") };
      const matches = align(passageOf(sides.source), passageOf(sides.output));
      for (const side of ["source", "output"] as const)
        expect(
          matches
            .map((match) => sliceOf(sides[side], match[side]))
            .filter(Boolean)
            .join(" "),
        ).toBe(sides[side]);
    }),
  );
});
