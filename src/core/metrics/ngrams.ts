export type Bag = Map<string, number>;

/** Lower-cased "13a" tokens, as published figures use. */
export const tokensOf = (text: string): string[] =>
  ` ${text.toLowerCase()} `
    .replace(/([{-~[-` -&(-+:-@/])/g, " $1 ")
    .replace(/([^0-9])([.,])/g, "$1 $2 ")
    .replace(/([.,])([^0-9])/g, " $1 $2")
    .replace(/([0-9])-/g, "$1 - ")
    .split(/\s+/)
    .filter(Boolean);

/** How often each run of `n` words occurs. */
export function ngrams(words: string[], n: number): Bag {
  const bag: Bag = new Map();
  for (let i = 0; i + n <= words.length; i++) {
    const gram = words.slice(i, i + n).join(" ");
    bag.set(gram, (bag.get(gram) ?? 0) + 1);
  }
  return bag;
}

export const sizeOf = (bag: Bag): number => bag.values().reduce((total, count) => total + count, 0);

const combine = (a: Bag, b: Bag, count: (x: number, y: number) => number): Bag =>
  new Map([...a].map(([gram, x]): [string, number] => [gram, count(x, b.get(gram) ?? 0)]).filter(([, x]) => x > 0));

export const shared = (a: Bag, b: Bag): Bag => combine(a, b, Math.min);

export const without = (a: Bag, b: Bag): Bag => combine(a, b, (x, y) => x - y);
