/** The form under which a word is looked up and compared: lower case, plain apostrophes, no ligatures or soft hyphens. */
export const fold = (word: string): string =>
  word
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[’‘ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[\u00AD\u200B]/g, "");

/** Folded words and numbers, with no tagging. */
export const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+(?:'\p{L}+)?/gu) ?? [];

const ENDINGS: [RegExp, string][] = [
  [/'s?$/, ""],
  [/i(?:es|ed|er|est|ly)$/, "y"],
  [/(?:s|es|ed|ing|er|est|ly)$/, ""],
  [/(?:es|ed|ing|er|est)$/, "e"],
  [/(\p{L})\1(?:ed|ing|er|est)$/u, "$1"],
];

/** A folded word and what it might be an inflection of. Some guesses are not words, so use them only to look up. */
export const baseForms = (word: string): string[] => [
  word,
  ...ENDINGS.filter(([ending]) => ending.test(word))
    .map(([ending, replacement]) => word.replace(ending, replacement))
    .filter((form) => form.length > 2),
];
