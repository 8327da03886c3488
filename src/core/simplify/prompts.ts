import examples from "../../../resources/prompts/examples.json" with { type: "json" };
import say from "../../../resources/prompts/instructions.json" with { type: "json" };
import { CEFR_TARGETS, type CefrTarget } from "../levels/target.ts";
import type { Prompt } from "../ports.ts";

/** The words of a prompt, without its sampling settings. */
type Wording = Pick<Prompt, "system" | "examples" | "input" | "maxTokens">;
type Example = (typeof examples)[number][number];

/** A rewrite may be half as long again as its source, at about four characters a token. */
const roomFor = (text: string): number => Math.ceil(text.length / 2.7) + 12;

const system = (level: CefrTarget, advice: string): string =>
  `${say.task.replace("{level}", level)} ${advice} ${say.always}`;

const pairs = (rows: string[][]): [string, string][] => rows.map(([question, answer]) => [question, answer]);

/** Small models copy their input unless they see an example, so every kind has at least one. */
export const PARAGRAPH_KINDS = {
  examples: { advice: () => say.short, shown: [1, 2, 5] },
  words: { advice: (level: CefrTarget) => say.wordRules[level], shown: [3, 5] },
  sentences: { advice: (level: CefrTarget) => say.sentenceRules[level], shown: [1, 4] },
  readers: { advice: (level: CefrTarget) => say.readers[level], shown: [2, 5] },
};

export function paragraphPrompt(kind: keyof typeof PARAGRAPH_KINDS, level: CefrTarget, text: string): Wording {
  const { advice, shown } = PARAGRAPH_KINDS[kind];
  const joined = (i: number, version: keyof Example): string =>
    examples[i].map((sentence) => sentence[version]).join(" ");
  return {
    system: system(level, advice(level)),
    examples: shown.map((i) => [joined(i, "text"), joined(i, level)]),
    input: text,
    maxTokens: roomFor(text),
  };
}

/** With their hard words. Few, because on a CPU each token of a prompt slows every later step of every reply. */
const SENTENCES: [Example, string[]][] = [
  [examples[0][1], ["suspect", "jeopardise"]],
  [examples[2][0], ["put off", "demanding", "tackling", "considerably", "anxiety"]],
  [examples[0][0], ["rainfall", "inhabitants", "cultivated"]],
];

export function sentencePrompt(level: CefrTarget, text: string, hardWords: string[]): Wording {
  const question = (sentence: string, hard: string[]): string =>
    `${sentence}\nHard words: ${hard.join(", ") || "none"}`;
  return {
    system: say.sentence.replace("{level}", level),
    examples: SENTENCES.map(([example, hard]) => [question(example.text, hard), example[level]]),
    input: question(text, hardWords),
    maxTokens: roomFor(text),
  };
}

/** The target and its neighbours, hardest first, so that each line is a small step from the one before. */
export function ladderLevels(level: CefrTarget): CefrTarget[] {
  const first = Math.max(0, Math.min(CEFR_TARGETS.indexOf(level) - 1, CEFR_TARGETS.length - 3));
  return CEFR_TARGETS.slice(first, first + 3).reverse();
}

const LADDERS: [Example, string[]][] = [
  [examples[0][1], ["may jeopardise", "Researchers"]],
  [examples[1][0], ["to withstand", "was constructed"]],
];

/** Asks for one sentence at three levels in one reply. */
export function ladderPrompt(level: CefrTarget, text: string, phrases: string[]): Wording {
  const levels = ladderLevels(level);
  const question = (sentence: string, hard: string[]): string =>
    `Sentence: ${sentence}\nHard parts: ${hard.join("; ") || "none"}`;
  return {
    system: `${say.ladder.replace("{levels}", levels.join(", "))} ${say.always}`,
    examples: LADDERS.map(([example, hard]) => [
      question(example.text, hard),
      levels.map((name) => `${name}: ${example[name]}`).join("\n"),
    ]),
    input: question(text, phrases),
    maxTokens: levels.length * Math.min(180, roomFor(text)),
  };
}

export const pronounPrompt = (before: string, sentence: string): Wording => ({
  system: say.pronouns,
  examples: pairs(say.pronounExamples),
  input: `${before}\n${sentence}`,
  maxTokens: roomFor(sentence),
});

export const tieBreakPrompt = (level: CefrTarget, sentence: string, a: string, b: string): Wording => ({
  system: say.tieBreak.replace("{level}", level),
  examples: pairs(say.tieBreakExamples),
  input: `Sentence: ${sentence}\nA: ${a}\nB: ${b}`,
  maxTokens: 30,
});

export const questionPrompt = (sentence: string): Wording => ({
  system: say.question,
  examples: pairs(say.questionExamples),
  input: sentence,
  maxTokens: 48,
});

export const explainPrompt = (sentence: string, term: string): Wording => ({
  system: say.explain,
  examples: pairs(say.explainExamples),
  input: `Sentence: ${sentence}\nTerm: ${term}`,
  maxTokens: 24,
});
