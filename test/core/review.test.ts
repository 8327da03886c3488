import * as fc from "fast-check";
import { expect, test } from "vitest";
import { OBJECT } from "../../src/core/document/node.ts";
import { writeQuestions } from "../../src/core/questions/write.ts";
import { withoutNoteMarks } from "../../src/core/simplify/note-mark.ts";
import { closer, simpler } from "../../src/core/simplify/option.ts";
import { partsOf } from "../../src/core/simplify/part.ts";
import type { Suggestion } from "../../src/core/simplify/suggestion.ts";
import { applyEdits } from "../../src/core/text/diff.ts";
import { blocksIn } from "../helpers.ts";

test("a rewrite's parts give the rewrite, with every note mark", () => {
  const sentences = ["Otters eat fish.", "Rivers flood in spring.", "She said, “Stop. Go back.”", "Nobody knows 😀."];
  const text = (more: string[]) =>
    fc.array(fc.constantFrom(...sentences, ...more), { minLength: 1, maxLength: 5 }).map((parts) => parts.join(" "));
  return fc.assert(
    fc.property(text([`Fish swim.${OBJECT}`, `Eels${OBJECT} hide.`]), text(["Fish go."]), (source, output) => {
      const made = applyEdits(source, partsOf(source, output, []));
      expect(made.replaceAll(OBJECT, "")).toBe(output);
      expect(made.split(OBJECT).length).toBe(source.split(OBJECT).length);
    }),
  );
});

test("a note mark stays on its word", () =>
  expect(
    withoutNoteMarks(`They purchased it.${OBJECT} Eels${OBJECT} hide.`).restore("They bought it. Eels hide well."),
  ).toBe(`They bought it.${OBJECT} Eels${OBJECT} hide well.`));

test("simpler and closer move one option along", () => {
  const texts = ["They purchased numerous items.", "They bought numerous items.", "They bought many things."];
  const options = texts.map((text, i) => ({ start: 0, end: texts[0].length, text, score: 3 - i, meaning: 90 }));
  const suggestion = { source: texts[0], options } as Suggestion;
  expect(options.map((part) => simpler(suggestion, part)?.text)).toEqual([texts[1], texts[2], undefined]);
  expect(options.map((part) => closer(suggestion, part)?.text)).toEqual([undefined, texts[0], texts[1]]);
});

test.each([
  ["Q: Where do otters sleep?\nA: In holes.", 1],
  ["Q: Where do otters sleep?\nA: in trees", 0],
  ["Q: Where do otters in Canada sleep?\nA: in holes", 0],
  ["Q: Why do otters sleep in holes?\nA: holes", 0],
  ["Otters are nice.", 0],
])("the reply %j gives %i question", async (text, count) => {
  const writer = {
    name: "scripted",
    write: async (prompts: unknown[]) => prompts.map(() => [{ text, finished: true, tokens: 1 }]),
  };
  const asker = { writers: [writer], random: () => 0, spent: { tokens: 0, replies: 0 } };
  const blocks = blocksIn("During the day, otters sleep in holes beside the river bank.");
  expect(await writeQuestions(asker, blocks, [], 5)).toHaveLength(count);
});
