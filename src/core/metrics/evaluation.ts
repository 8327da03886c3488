import { lexicalComplexity, likeness } from "../controlled/dials.ts";
import { passageOf } from "../meaning/passage.ts";
import { mean } from "../numbers.ts";
import { corpusBleu } from "./bleu.ts";
import { countSentence } from "./count.ts";
import { FORMULAS, totalCounts } from "./formulas.ts";
import { type SariRow, sari } from "./sari.ts";

/** The measures of a system's outputs that need no model. SARI, BLEU and Flesch-Kincaid are over the corpus; the rest are means. */
export function textMetrics(rows: SariRow[]) {
  const outputs = rows.map(({ output }) => passageOf(output));
  const counts = totalCounts(outputs.flatMap(({ sentences }) => sentences.map(({ tokens }) => countSentence(tokens))));
  return {
    ...sari(rows),
    bleu: corpusBleu(rows),
    fleschKincaid: FORMULAS.fleschKincaid(counts),
    compression: mean(rows.map(({ source, output }) => output.length / (source.length || 1))),
    levenshtein: mean(rows.map(({ source, output }) => likeness(source, output))),
    lexicalComplexity: mean(outputs.map(({ tokens }) => lexicalComplexity(tokens)).filter(Boolean)),
  };
}
