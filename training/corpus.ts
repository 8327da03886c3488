/** Our own rewrites and labels name their sources by key, since the corpora's text may not be committed. */
import { type Ladder, type Onestop, readRows } from "./rows.ts";

const FILES = {
  clear: "levels/clear",
  texts: "levels/cefr-texts",
  cambridge: "levels/cambridge",
  onestop: "levels/onestop",
  plaba: "simplify/plaba",
  cochrane: "simplify/cochrane",
  ladder: "simplify/ladder",
};
export type Corpus = keyof typeof FILES;

type Row = { id: string; text?: string } & Partial<Pick<Onestop, "paragraphs"> & Pick<Ladder, "sentences">>;

const textOf = ({ text, paragraphs, sentences }: Row): string =>
  text ?? paragraphs?.map(({ advanced }) => advanced).join("\n") ?? sentences?.map((part) => part.text).join(" ") ?? "";

/** The text of each row of a train split. */
export const trainTexts = (data: string, corpus: Corpus): string[] =>
  readRows<Row>(`${data}/${FILES[corpus]}.train.jsonl`).map(textOf);

/** Returns a function from a key, "corpus:row:start-end" with rows counted from 0, to its text. */
export function sources(data: string): (key: string) => string {
  const texts = Object.fromEntries(Object.keys(FILES).map((name) => [name, trainTexts(data, name as Corpus)]));
  return (key) => {
    const [corpus, row, start, end] = key.split(/[:-]/);
    return texts[corpus][Number(row)].slice(Number(start), Number(end));
  };
}
