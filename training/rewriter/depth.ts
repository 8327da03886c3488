/** Writes sentences with the features of their depth estimate, for depth.py. Usage: depth.ts DATA OUT */
import { depthFeatures } from "../../src/core/controlled/depth.ts";
import { sentencesOf } from "../../src/core/text/sentence.ts";
import { tokenize } from "../../src/core/text/token.ts";
import { type Ladder, readRows, writeRows } from "../rows.ts";

const [data, out] = process.argv.slice(2);
const sentences = readRows<Ladder>(`${data}/simplify/ladder.train.jsonl`)
  .flatMap((row) => [row.sentences[0].text, row.sentences[0].B1, row.sentences[0].A2])
  .flatMap(sentencesOf);
writeRows(
  out,
  sentences.map((text) => ({ text, features: depthFeatures(tokenize(text)) })),
);
