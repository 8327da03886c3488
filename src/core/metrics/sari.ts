import { mean, sum } from "../numbers.ts";
import { type Bag, ngrams, shared, sizeOf, tokensOf, without } from "./ngrams.ts";

export interface SariRow {
  source: string;
  output: string;
  references: string[];
}

const scaled = (bag: Bag, count: (x: number) => number): Bag => new Map([...bag].map(([gram, x]) => [gram, count(x)]));

/** For each operation, the n-grams that the output and the references apply it to. */
function operations({ source, output, references }: SariRow, n: number): Record<string, [Bag, Bag]> {
  const [before, after] = [source, output].map((text) =>
    scaled(ngrams(tokensOf(text), n), (x) => x * references.length),
  );
  const expected: Bag = new Map();
  for (const reference of references)
    for (const [gram, x] of ngrams(tokensOf(reference), n)) expected.set(gram, (expected.get(gram) ?? 0) + x);
  const added = (bag: Bag): Bag =>
    without(
      scaled(bag, () => 1),
      before,
    );
  return {
    add: [added(after), added(expected)],
    keep: [shared(before, after), shared(before, expected)],
    delete: [without(before, after), without(before, expected)],
  };
}

/** Corpus SARI, 0 to 100, with F1 for all three operations. */
export function sari(rows: SariRow[]): { sari: number; add: number; keep: number; delete: number } {
  const orders = [1, 2, 3, 4].map((n) => rows.map((row) => operations(row, n)));
  const [add, keep, remove] = ["add", "keep", "delete"].map((operation) =>
    mean(
      orders.map((order) => {
        const pairs = order.map((row) => row[operation]);
        const right = sum(pairs.map(([made, expected]) => sizeOf(shared(made, expected))));
        return right && (200 * right) / sum(pairs.flat().map(sizeOf));
      }),
    ),
  );
  return { sari: mean([add, keep, remove]), add, keep, delete: remove };
}
