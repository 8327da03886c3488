import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyEdits, editsBetween } from "../../src/core/text/diff.ts";
import { findQuotations } from "../../src/core/text/quotation.ts";
import { LONGEST_SENTENCE, sentencesOf } from "../../src/core/text/sentence.ts";
import { sliceOf } from "../../src/core/text/span.ts";
import { findTerm } from "../../src/core/text/term.ts";
import { tokenize } from "../../src/core/text/token.ts";

const scraps = fc.constantFrom(
  "Dr.",
  "the",
  "Cat",
  ".",
  "?",
  "“",
  "”",
  " ",
  " ",
  "\n",
  "3.5",
  "é",
  "😀",
  "U.S.",
  "didn’t",
  "-",
  "東京",
  "http://a.b/c",
);
const anyText = fc.oneof(
  fc.array(scraps, { maxLength: 40 }).map((parts) => parts.join("")),
  fc.string({ unit: "grapheme" }),
);
const solid = (text: string) => text.replace(/\s/g, "");

describe("sentences", () => {
  test.each([
    "Dr. Ito left.| We stayed.",
    "It opens at 9 a.m.| Bring a coat.",
    "It opens at 9 a.m. on Monday.",
    "J. K. Rowling wrote it.| So did I.| Nobody knew.",
    "He moved to the U.S.| The rest stayed.",
    "“Stop!” she cried.| “Why?” Tom asked.",
    "See example.com or Ph.D notes.| Then rest.",
    "It rose by 3.5%.[12]| Prices fell.",
    "He lives at No. 10.| She said no.| Then she left.",
    "we went home early.| then we ate.",
    "Wait... what was that?| Nothing.",
    "The moon is up,\nthe night is long.|\nWe sleep.",
  ])("%j", (marked) =>
    expect(sentencesOf(marked.replaceAll("|", ""))).toEqual(marked.split("|").map((part) => part.trim())),
  );

  test("keep every character", () =>
    fc.assert(fc.property(anyText, (text) => solid(sentencesOf(text).join("")) === solid(text))));

  test("a run-on is cut", () => {
    const lengths = sentencesOf("and so on ".repeat(500)).map((sentence) => sentence.length);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(LONGEST_SENTENCE);
  });
});

describe("tokens", () => {
  test("point at their own text, and cover it", () =>
    fc.assert(
      fc.property(
        anyText,
        (text) =>
          tokenize(text)
            .map((token) => sliceOf(text, token))
            .join("")
            .replace(/\s/g, "") === solid(text),
      ),
    ));

  test.each([
    ["Ada Brenner met Okafor in Leeds.", "Ada Brenner Okafor Leeds"],
    ["Photosynthesis makes sugar.", ""],
    ["Researchers at NASA agreed.", "NASA"],
    ["She said, “Rivers flood.”", ""],
  ])("names in %j", (text, names) =>
    expect(
      tokenize(text)
        .filter((token) => token.name)
        .map((token) => token.text)
        .join(" "),
    ).toBe(names),
  );
});

describe("differences", () => {
  test("turn one text into the other", () =>
    fc.assert(fc.property(anyText, anyText, (a, b) => applyEdits(a, editsBetween(a, b)) === b)));

  test("are whole words, joined across spaces", () =>
    expect(editsBetween("They purchased numerous cars.", "They bought many cars.")).toEqual([
      { start: 5, end: 23, text: "bought many" },
    ]));
});

test("quotations are told from apostrophes", () => {
  const text = `The boys' coach said 'we can't lose' and “go on”. It's 6" long.`;
  expect(findQuotations(text).map((span) => sliceOf(text, span))).toEqual(["'we can't lose'", "“go on”"]);
});

test("a term is found as a word, in the plural too, and is never a pattern", () => {
  expect(findTerm("Colonies and a colony, not colonyx.", "colony")).toHaveLength(2);
  expect(findTerm("C++ or Cxx", "C++")).toEqual([{ start: 0, end: 3 }]);
});
