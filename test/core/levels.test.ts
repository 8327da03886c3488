import { describe, expect, test } from "vitest";
import { assess, readBlocks } from "../../src/core/levels/assessment.ts";
import { calibration } from "../../src/core/levels/calibration.ts";
import { encode } from "../../src/core/levels/encoding.ts";
import type { Genre } from "../../src/core/levels/genre.ts";
import { passagesToGrade } from "../../src/core/levels/passage.ts";
import { evidenceOf, searchGrade } from "../../src/core/levels/search.ts";
import type { Target } from "../../src/core/levels/target.ts";
import { formulasOf } from "../../src/core/metrics/formulas.ts";
import { sum } from "../../src/core/numbers.ts";
import { baselineOf, integratedGradients } from "../../src/core/phrases/attribution.ts";
import { chunk } from "../../src/core/phrases/chunk.ts";
import { highlightsOf } from "../../src/core/phrases/highlight.ts";
import { sliceOf } from "../../src/core/text/span.ts";
import { tokenize } from "../../src/core/text/token.ts";
import { levelNetwork } from "../../src/main/inference/onnx.ts";
import { localScorer } from "../../src/main/inference/scorer.ts";
import { readRows } from "../../training/rows.ts";
import captum from "../fixtures/captum.json" with { type: "json" };
import { blocksIn, EASY, HARD } from "../helpers.ts";

const scorer = localScorer();
const assessed = async (text: string, genre?: Genre) => assess(scorer, await readBlocks(scorer, blocksIn(text)), genre);
const levelOf = async (text: string) => (await assessed(text)).level ?? expect.fail("not graded");
async function marked(sentence: string, target: Target, known: string[] = []) {
  const [reading] = await scorer.read([sentence]);
  const highlights = highlightsOf(sentence, reading, await scorer.phrases(sentence), { target, known: new Set(known) });
  return highlights.map((highlight) => `${highlight.reason}: ${sliceOf(sentence, highlight)}`);
}

test.each(readRows<{ case: string; text: string; expect: object }>("test/fixtures/text-cases.jsonl"))(
  "case: $case",
  async ({ text, expect: wanted }) => {
    const { status, genre, counts, level, formulas } = await assessed(text);
    const [reading] = await scorer.read([text]);
    const { gradeAtMost, format: _, ...exact } = wanted as { gradeAtMost?: number; format?: string };
    const hardPhrasesAtB1 = (await marked(text, "B1")).length;
    expect({
      ...counts,
      status,
      genre,
      proseSentences: counts.sentences,
      passive: reading.passives.length > 0,
      hardPhrasesAtB1,
    }).toMatchObject(exact);
    if (gradeAtMost)
      expect([level?.grade ?? Infinity, formulas]).toSatisfy(([grade, none]) => grade <= gradeAtMost && none === null);
  },
);

describe("levels", () => {
  test("tell an easy text from a hard one", async () => {
    const [easy, hard] = [await levelOf(EASY), await levelOf(HARD)];
    expect(easy.cefr).toMatch(/A[12]/);
    expect(easy.grade).toBeLessThanOrEqual(3);
    expect(hard.cefr).toMatch(/C[12]/);
    expect(hard.grade).toBeGreaterThanOrEqual(10);
  });

  test.each([EASY, HARD])("do not depend on length, but their range narrows", async (text) => {
    const [short, long] = [await levelOf(text), await levelOf(Array(30).fill(text).join("\n\n"))];
    expect(long.cefrScore).toBeCloseTo(short.cefrScore, 2);
    expect(Math.abs(long.gradeScore - short.gradeScore)).toBeLessThan(1);
    expect(long.gradeRange[1] - long.gradeRange[0]).toBeLessThanOrEqual(short.gradeRange[1] - short.gradeRange[0]);
  });

  test("count the end of a long text", async () => {
    const start = Array(40).fill(EASY).join("\n\n");
    const [easy, mixed] = [await levelOf(start), await levelOf(`${start}\n\n${Array(40).fill(HARD).join("\n\n")}`)];
    expect(mixed.cefrScore).toBeGreaterThan(easy.cefrScore + 1);
    expect(mixed.gradeScore).toBeGreaterThan(easy.gradeScore + 2);
  });

  test("leave out headings, lists, references and other languages", async () => {
    const extras = `# Epistemological considerations\n\n${EASY}\n\n- ${HARD}\n\nLos niños caminan a la escuela cada mañana con su abuela.\n\n# References\n\n${HARD}`;
    expect(await assessed(extras)).toEqual(await assessed(EASY));
  });

  test("an address is not a word", async () =>
    expect((await assessed(`${EASY} https://example.org/a/very/long/path`)).counts).toEqual(
      (await assessed(EASY)).counts,
    ));

  test("numbers alone get no grade", async () =>
    expect((await assessed("12, 7, 301. ".repeat(20))).status).toBe("too-short"));

  test("the genre can be overridden", async () => expect((await assessed(EASY, "verse")).formulas).toBeNull());

  test.each([
    "Die Kinder gehen jeden Morgen mit ihrer Großmutter in die Schule und spielen am Nachmittag im Park.",
    "Les enfants vont à l'école chaque matin avec leur grand-mère et jouent dans le parc.",
    "孩子们每天早上和奶奶一起去上学。下午他们在公园里玩，然后在厨房里做作业。",
    "Дети каждое утро ходят в школу вместе с бабушкой и играют в парке.",
  ])("%s is not English", async (text) => expect((await assessed(text)).status).toBe("not-english"));

  test("an edit changes only the passages near it", () => {
    const blocks = Array.from({ length: 40 }, (_, i) => ({ text: `${EASY} ${HARD} It was day ${i}.` }));
    const before = new Set(passagesToGrade(blocks));
    expect(
      passagesToGrade(blocks.with(3, { text: `Now. ${blocks[3].text}` })).filter((passage) => !before.has(passage)),
    ).toHaveLength(1);
  });
});

describe("the grade search", () => {
  const search = (guess: number, easier: Record<number, number>) =>
    searchGrade(guess, (grade) => ({
      grade,
      easier: Array(easier[grade]).fill("t"),
      harder: Array(10 - easier[grade]).fill("t"),
    }));

  test("stops where the references split evenly", () => {
    const { grade, steps } = search(5, { 5: 8, 6: 4 });
    expect([grade, evidenceOf(steps)]).toEqual([6, "Harder than 8 of 10 grade 5 texts, and 4 of 10 grade 6 texts"]);
  });
  test("does not bounce", () =>
    expect([search(5, { 5: 7, 6: 0 }).grade, search(5, { 5: 10, 6: 3 }).grade]).toEqual([5, 6]));
  test("can leave the scale", () =>
    expect([search(1, { 3: 1 }).grade, search(11, { 11: 10, 12: 9 }).grade]).toEqual([2, 13]));
  test("has ten references for each grade and genre", () => {
    for (const { references } of Object.values(calibration.groups))
      expect([...Map.groupBy(references, ({ grade }) => grade).values()].map((list) => list.length)).toEqual(
        Array(10).fill(10),
      );
  });
});

test("formulas give the values worked out from their definitions", () =>
  expect(
    formulasOf({
      sentences: 5,
      words: 100,
      syllables: 150,
      letters: 450,
      polysyllables: 10,
      complexWords: 8,
      daleChallHardWords: 12,
    }),
  ).toEqual({
    fleschEase: 59.6,
    fleschKincaid: 9.9,
    daleChall: 6.5,
    smog: 11.2,
    gunningFog: 11.2,
    ari: 9.8,
    colemanLiau: 9.2,
  }));

describe.each(captum)("Integrated Gradients: $text", ({ text, attributions }) => {
  const network = levelNetwork();
  const encoding = encode(tokenize(text), network.pieces);

  test("agree with Captum's hundred steps", async () => {
    const ours = await integratedGradients(network, encoding);
    expect(ours).toHaveLength(attributions.length);
    expect(Math.hypot(...ours.map((value, i) => value - attributions[i]))).toBeLessThan(
      0.1 * Math.hypot(...attributions),
    );
  });

  test("add up to the change in score", async () => {
    const score = async (input: typeof encoding) => (await network.gradients(await network.embed(input), 1)).scores[0];
    const change = (await score(encoding)) - (await score(baselineOf(encoding)));
    expect(Math.abs(sum(await integratedGradients(network, encoding)) - change)).toBeLessThan(0.05);
  });
});

describe("phrases", () => {
  test("are chunked", () => {
    const text = "The old farmer has sold his cows to a rich neighbour, and he is very sad.";
    expect(chunk(tokenize(text)).map((part) => `${part.type} ${sliceOf(text, part)}`)).toEqual([
      "NP The old farmer",
      "VP has sold",
      "NP his cows",
      "PP to a rich neighbour",
      "NP he",
      "VP is",
      "ADJP very sad",
    ]);
  });

  test("the hard one leads, of at most six", async () => {
    const text =
      "On Monday we went to the park with my dad and saw an idiosyncratic conglomerate near the gate by the road.";
    const phrases = await scorer.phrases(text);
    expect(phrases).toHaveLength(6);
    expect(sliceOf(text, phrases[0])).toContain("idiosyncratic");
  });

  test("are marked for the target, with a reason", async () => {
    expect(await marked("The test was a piece of cake.", "A2")).toEqual(["idiom: a piece of cake"]);
    expect(await marked("The test was a piece of cake.", "B2")).toEqual([]);
    expect(await marked("The rules were changed by the new owners of the company last year.", "A1")).toContain(
      "passive: were changed",
    );
    expect((await marked(HARD.split(". ")[0], "B1")).join()).toMatch(/rare word: [^,]*exacerbated/);
  });

  test("names and known words are not hard", async () => {
    expect(await marked("We met Przemysław Szczepański in Ouagadougou.", "A2")).toEqual([]);
    expect(await marked("The water evaporates.", "A2")).toHaveLength(1);
    expect(await marked("The water evaporates.", "A2", ["evaporate"])).toEqual([]);
  });
});
