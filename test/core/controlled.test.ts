import * as fc from "fast-check";
import { expect, test } from "vitest";
import { allowedWords, briefFor } from "../../src/core/controlled/brief.ts";
import { applyChanges, changesIn } from "../../src/core/controlled/change.ts";
import { decode } from "../../src/core/controlled/decode.ts";
import { measureDials } from "../../src/core/controlled/dials.ts";
import { DEFAULT_DIALS, SETTINGS } from "../../src/core/controlled/settings.ts";
import { readTexts } from "../../src/core/levels/assessment.ts";
import { Simplifier, type SimplifyOptions } from "../../src/core/simplify/simplifier.ts";
import { dictionary } from "../../src/main/dictionary/dictionary.ts";
import { rewriterNetwork } from "../../src/main/inference/rewriter.ts";
import { localScorer } from "../../src/main/inference/scorer.ts";
import { blocksIn, HARD } from "../helpers.ts";

const scorer = localScorer();
async function rewrite(text: string, options: Partial<SimplifyOptions> = {}) {
  const simplifier = new Simplifier(scorer, [], { target: "A2", dictionary, ...options });
  const [blocks, outputs] = [blocksIn(text), [] as string[]];
  simplifier.study(blocks);
  for (const block of blocks) outputs.push((await simplifier.rewrite(block)).output);
  return outputs.join("\n\n");
}

const SPECIAL =
  "Müller and 王伟 subsequently administered ≥5 µg to approximately 30 café workers, who did not experience discomfort.";

test.each(Object.entries(SETTINGS))(
  "at the setting %s, no sign, name, number or negation is lost",
  async (_, dials) => {
    const output = await rewrite(SPECIAL, { dials });
    for (const kept of ["Müller", "王伟", "≥5 µg", "30 café", "not"]) expect(output).toContain(kept);
    expect(output).toMatch(/\.$/);
  },
);

test("a draft has only allowed words, and guessing ahead does not change it", async () => {
  const orders = [SPECIAL, ...HARD.split(/(?<=\.) /)].map((sentence) => ({ sentence, dials: DEFAULT_DIALS }));
  const [plain, guessed] = [await decode(rewriterNetwork(), orders, 0), await decode(rewriterNetwork(), orders, 3)];
  expect(guessed.map(({ words }) => words)).toEqual(plain.map(({ words }) => words));
  for (const [i, { words }] of plain.entries())
    expect(allowedWords(briefFor(orders[i].sentence))).toEqual(expect.arrayContaining(words));
});

test("a sentence with no changes made comes back as it was", () => {
  const word = fc.constantFrom(
    "the",
    "river",
    "Müller’s",
    "(n = 3)",
    "≥5",
    "well-known",
    "“so it is”",
    "3.5%,",
    "U.S.",
    "and",
  );
  return fc.assert(
    fc.property(fc.array(word, { minLength: 1, maxLength: 9 }), (words) => {
      const sentence = `Then ${words.join(" ")} ended.`;
      const brief = briefFor(sentence);
      const copy = brief.atoms.map(({ text }) => text);
      expect(changesIn(brief, { words: copy, chances: copy.map(() => 1), pieces: 0 })).toEqual([]);
      expect(applyChanges(sentence, brief, [])).toBe(sentence);
    }),
  );
});

test.each([
  ["The drug may help some patients.", "the drug may help patients .", true],
  ["It rained, which flooded the road.", "it rained . this is because it flooded the road .", true],
  [
    "They are close, which makes them fight for light.",
    "they are close . this is because they fight for light .",
    true,
  ],
  ["The nurse left and locked the door.", "the nurse left . she locked the door .", true],
  ["They walked 5 miles today.", "they walked 5 today .", true],
  ["It controls signs and symptoms of asthma.", "it controls signs of asthma .", true],
  ["The road closed since it rained.", "the road closed . this is because it rained .", false],
  ["Although it rained, they walked.", "it rained . but they walked .", false],
  ["The bridge, an old one, fell.", "the bridge fell .", false],
])("%s → %s is vetoed: %s", (sentence, draft, vetoed) => {
  const words = draft.split(" ");
  const changes = changesIn(briefFor(sentence), { words, chances: Array(words.length + 1).fill(1), pieces: 0 });
  expect(changes.some((change) => change.vetoed)).toBe(vetoed);
});

test("the dials measure 1 for a copy, and less for a plainer text", () => {
  expect(Object.values(measureDials(HARD, HARD))).toEqual([1, 1, 1, 1, 1]);
  for (const value of Object.values(measureDials(HARD, "The city will not pay for buses. Traffic is worse.")))
    expect(value).toBeLessThan(1);
});

test("a sentence that is full of jargon is still English", async () => {
  const [{ foreign }] = await readTexts(scorer, [
    "The methyltransferase polymorphism alters glutathione and homocysteine.",
  ]);
  expect(foreign).toBe(false);
});

test("the science preset keeps terms, hedges and statistics, explains once, and spells out", async () => {
  const output = await rewrite(
    "Chronic kidney disease (CKD) may frequently cause anaemia in numerous individuals (RR 1.4, 95% CI 1.1 to 1.8).\n\nPatients with CKD and anaemia subsequently require additional assistance [3].",
    { preset: "science" },
  );
  const [first, second] = output.split("\n\n");
  expect(first).toMatch(/\(CKD\) may .*anaemia \([a-z].*\(RR 1\.4, 95% CI 1\.1 to 1\.8\)/);
  expect(second).toMatch(/chronic kidney disease and anaemia [a-z].*\[3\]/);
});
