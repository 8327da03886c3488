import { describe, expect, test, vi } from "vitest";
import { bleu } from "../../src/core/metrics/bleu.ts";
import { sari } from "../../src/core/metrics/sari.ts";
import type { Prompt, Scorer, Writer } from "../../src/core/ports.ts";
import type { Candidate } from "../../src/core/simplify/candidate.ts";
import { Glossary } from "../../src/core/simplify/glossary.ts";
import { METHODS } from "../../src/core/simplify/recipe.ts";
import { rewriteIn } from "../../src/core/simplify/reply.ts";
import { diversePool, mostAgreed, nearestLevel } from "../../src/core/simplify/select.ts";
import { Simplifier, type SimplifyOptions } from "../../src/core/simplify/simplifier.ts";
import { LONGEST_PASSAGE, passagesOf, unitsOf } from "../../src/core/simplify/unit.ts";
import { sliceOf } from "../../src/core/text/span.ts";
import { localScorer } from "../../src/main/inference/scorer.ts";
import { blocksIn, EASY, HARD } from "../helpers.ts";

const scorer = localScorer();
const undrafted: Scorer = {
  ...scorer,
  draft: async (orders) => orders.map(() => ({ words: [], chances: [], pieces: 0 })),
};
const SOURCE = "Approximately 400 inhabitants subsequently abandoned the settlement owing to insufficient rainfall.";
const GOOD = "Later, about 400 people left the village because there was not enough rain.";

/** A scripted model that gives its replies in turn, labelled by level where the prompt asks for that. */
function scripted(...texts: string[]): Writer & { prompts: Prompt[] } {
  let turn = 0;
  const prompts: Prompt[] = [];
  const reply = ({ input }: Prompt) => ({
    text: (input.includes("Hard parts") ? "A2: " : "") + texts[turn++ % texts.length],
    finished: true,
    tokens: 5,
  });
  return {
    name: "scripted",
    prompts,
    async write(batch) {
      prompts.push(...batch.filter((prompt) => prompt.seeds.length));
      return batch.map((prompt) => prompt.seeds.map(() => reply(prompt)));
    },
  };
}

/** With no built-in rewriter, so that what is chosen is the scripted model's. */
const rewrite = (text: string, writers: Writer[], options: Partial<SimplifyOptions> = {}) =>
  new Simplifier(undrafted, writers, { target: "B1", ...options }).rewrite(blocksIn(text)[0]);

describe.each(METHODS.filter((method) => method !== "controlled"))("the %s method", (method) => {
  test("takes the true rewrite over an easier false one", async () => {
    const writer = scripted("Later, about 40 people left. It was dry.", GOOD);
    const result = await rewrite(SOURCE, [writer], { method });
    expect(result).toMatchObject({ output: GOOD, onTarget: true, flags: [] });
    expect(result.generatedTokens).toBe(5 * writer.prompts.flatMap(({ seeds }) => seeds).length);
  });

  test("keeps the source, and says so, if nothing is safe", async () => {
    const writer = scripted(
      "Later, about 400 people left Rome. It was dry.",
      "Later, about 400 people came to the village because it had a lot of rain.",
      "Banana.",
    );
    expect(await rewrite(SOURCE, [writer], { method })).toMatchObject({ output: SOURCE, onTarget: false });
  });

  test("never loses a keep-term", async () =>
    expect((await rewrite(SOURCE, [scripted(GOOD)], { method, keep: ["settlement"] })).output).toBe(SOURCE));

  test("uses every model", async () => {
    const writers = [scripted(GOOD), scripted(GOOD)];
    await rewrite(SOURCE, writers, { method });
    expect(writers.map((writer) => writer.prompts.length > 0)).toEqual([true, true]);
  });
});

test("thorough asks for 80 paragraphs, from four kinds of prompt", async () => {
  const writer = scripted(GOOD);
  await rewrite(SOURCE, [writer], { effort: "thorough" });
  const whole = writer.prompts.filter(({ input }) => input === SOURCE);
  expect(new Set(whole.map(({ system }) => system)).size).toBe(4);
  expect(new Set(whole.flatMap(({ seeds }) => seeds)).size).toBe(80);
});

test("the hybrid keeps a good sentence from a paragraph with a bad one", async () => {
  const second = "The authorities eventually constructed 12 additional reservoirs.";
  const { output } = await rewrite(`${SOURCE} ${second}`, [scripted(`${GOOD} In the end, they built 21 more lakes.`)]);
  expect(output).toBe(`${GOOD} ${second}`);
});

test("only hard English paragraphs are planned", async () => {
  const blocks = blocksIn(
    `# ${SOURCE}\n\n${EASY}\n\n${HARD}\n\nLos niños caminan a la escuela cada mañana con su abuela.`,
  );
  expect((await new Simplifier(scorer, [], { target: "B1" }).plan(blocks)).map(({ text }) => text)).toEqual([HARD]);
});

test("a kept term is explained once, with a flag", async () => {
  const writer = scripted("a place where people live");
  const simplifier = new Simplifier(undrafted, [writer], {
    target: "A2",
    keep: ["settlement"],
    explain: true,
    effort: "quick",
  });
  const [first, second] = [
    await simplifier.rewrite(blocksIn(SOURCE)[0]),
    await simplifier.rewrite(blocksIn(SOURCE)[0]),
  ];
  expect(first.output).toContain("settlement (a place where people live)");
  expect([first.flags.length, second.output]).toEqual([1, SOURCE]);
});

test("cancelling stops before the model is asked", async () => {
  const writer = scripted(GOOD);
  await expect(rewrite(SOURCE, [writer], { signal: AbortSignal.abort() })).rejects.toThrow();
  expect(writer.prompts).toEqual([]);
});

describe("replies", () => {
  const clean = (text: string, source = "It was large.", finished = true) => rewriteIn({ text, finished }, source);
  test.each([
    "Sure! Here is the simpler text:\n\nIt was big.",
    "<think>Hm.</think>\nIt was big.",
    "It was **big**.",
    '"It was big."',
    "A2: It was big.",
  ])("%j is cleaned", (text) => expect(clean(text)).toBe("It was big."));
  test.each([
    "It was big and",
    "It was big. It was big.",
    "- It was big.",
    "It was big.\n\nNote: I changed a word.",
    "The text says it was big.",
    "它很大。",
    "It was (big.",
  ])("%j is refused", (text) => expect(clean(text)).toBeUndefined());
  test("one that ran out of tokens is refused", () =>
    expect(clean("It was big.", "It was large.", false)).toBeUndefined());
  test("a question must stay a question", () =>
    expect(clean("Paris is.", "Which city is the capital?")).toBeUndefined());
  test("follow the source's typography", () =>
    expect(clean(`He said "it's big".`, "He remarked “it’s big”.")).toBe("He said “it’s big”."));
});

describe("selection", () => {
  const candidate = (text: string, cefrScore = 1) =>
    ({ text, level: { cefrScore, gradeScore: 0 }, cost: 0 }) as Candidate;
  const texts = (list: Candidate[]) => list.map(({ text }) => text);

  test("keeps the nearest level, and prefers too easy to too hard", () => {
    expect(
      texts(nearestLevel([candidate("a", 1.2), candidate("b", 0.7), candidate("c", 1.6), candidate("d", 0.2)], "A2")),
    ).toEqual(["a", "b"]);
    expect(texts(nearestLevel([candidate("c", 1.6), candidate("d", 0.2)], "A2"))).toEqual(["d"]);
  });
  test("pools only different wordings", () =>
    expect(
      texts(
        diversePool(
          [GOOD, `${GOOD} Yes.`, SOURCE].map((text) => candidate(text)),
          20,
        ),
      ),
    ).toEqual([GOOD, SOURCE]));
  test("takes the one that the others agree with, in linear time", async () => {
    const similarity = vi.fn(async (a: string, b: string) => 100 - Math.abs(Number(a) - Number(b)));
    const pool = [0, 40, 50, 60, 100, ...Array(15).fill(99)].map((value) => candidate(String(value)));
    expect((await mostAgreed(pool.slice(0, 5), { similarity })).text).toBe("50");
    similarity.mockClear();
    await mostAgreed(pool, { similarity });
    expect(similarity).toHaveBeenCalledTimes(5 * pool.length);
  });
});

test("a long paragraph is split between sentences, never inside a quotation", () => {
  const quotation = "She said, “It is late. We must go.”";
  const text = Array(8).fill(`${HARD} ${quotation}`).join(" ");
  const passages = passagesOf(text).map((span) => sliceOf(text, span));
  expect(passages.join(" ")).toBe(text);
  expect(Math.max(...passages.map((passage) => passage.length))).toBeLessThanOrEqual(LONGEST_PASSAGE);
  expect(unitsOf(quotation)).toHaveLength(1);
});

test("a word is put the same way as before", () => {
  const glossary = new Glossary();
  glossary.learn("The settlement grew.", "The village grew.", ["settlement"]);
  expect(
    ["The village burned.", "The town burned."].map((output) => glossary.departures("The settlement burned.", output)),
  ).toEqual([0, 1]);
});

test("BLEU and SARI have their known ends", () => {
  expect([bleu(GOOD, GOOD), bleu("one two", "three four")]).toEqual([1, 0]);
  const score = (output: string) =>
    sari([{ source: `${EASY} ${SOURCE}`, output: `${EASY} ${output}`, references: [`${EASY} ${GOOD}`] }]);
  expect(score(GOOD).sari).toBeCloseTo(100);
  expect(score(SOURCE)).toMatchObject({ add: 0, delete: 0 });
});
