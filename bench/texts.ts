import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { wordsOf } from "../src/core/text/word.ts";
import { ROOT } from "../src/main/paths.ts";
import { type Onestop, readRows, type Tsar } from "../training/rows.ts";
import { WORK } from "./harness.ts";

/** News articles from the corpora. Without those, the project's own training sentences, four to a paragraph. */
export function paragraphsOf(data?: string): string[] {
  if (data)
    return ["dev", "train"]
      .flatMap((split) => readRows<Onestop>(`${data}/levels/onestop.${split}.jsonl`))
      .flatMap((article) => article.paragraphs.flatMap(({ advanced }) => advanced || []));
  const own =
    readFileSync(join(ROOT, "training/rewriter/data/written.tsv"), "utf8").match(/(?<=\tB\d\t)\p{Lu}.+/gu) ?? [];
  return [...Map.groupBy(own, (_, i) => Math.floor(i / 4)).values()].map((sentences) => sentences.join(" "));
}

/** A file of about `words` words in which no paragraph comes twice, so that no cache helps. */
export function textFile(data: string | undefined, words: number): string {
  let count = 0;
  const paragraphs = paragraphsOf(data).filter((paragraph) => {
    count += wordsOf(paragraph).length;
    return count - wordsOf(paragraph).length < words;
  });
  const file = join(WORK, `${words}.txt`);
  writeFileSync(file, paragraphs.join("\n\n"));
  return file;
}

/** The first rows of `tsar` dev, by id. */
export const tsarRows = (data: string, count: number): Tsar[] =>
  readRows<Tsar>(`${data}/simplify/tsar.dev.jsonl`)
    .sort((a, b) => a.id.localeCompare(b.id))
    .slice(0, count);
