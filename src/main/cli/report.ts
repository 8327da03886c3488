import { PRINT_FORMATS } from "../../core/document/kind.ts";
import { parseTarget } from "../../core/levels/target.ts";
import { levelCsv } from "../../core/print/csv.ts";
import { levelReport, type ReportRow } from "../../core/print/report.ts";
import { plural } from "../../core/units.ts";
import { reportRow } from "../engine/packs.ts";
import { print } from "../formats/print/print.ts";
import { childScorer } from "../inference/scorer-client.ts";
import type { AssessOptions } from "./assess.ts";
import { formatNamed, identitiesOf, saverFor } from "./destination.ts";
import { forEachInput, isBatch } from "./inputs.ts";
import { knownWords } from "./known.ts";
import { type PaperOptions, paperFrom } from "./paper.ts";
import { clearProgress, showProgress } from "./progress.ts";

/** `rungs assess -o`. A file that cannot be read gets a row with the reason. */
export async function reportCommand(
  paths: string[],
  options: AssessOptions & PaperOptions & { output: string },
): Promise<void> {
  const format = formatNamed(options.output, ["csv", ...PRINT_FORMATS] as const);
  const write = saverFor(options.output, identitiesOf(paths));
  const known = new Set(await knownWords(options.known));
  await using scorer = childScorer();
  const rows: ReportRow[] = [];
  await forEachInput(
    paths,
    ({ name, error }) => rows.push({ name, hardWords: [], error }),
    async ({ id, path, name, target, opened }) => {
      showProgress(`Grading ${id}`, null);
      const readers = { target: target ? parseTarget(target) : options.to, known };
      rows.push(await reportRow(scorer, isBatch(path) ? String(id) : name, opened.doc, readers, options.genre));
    },
  ).finally(clearProgress);
  await write(format === "csv" ? levelCsv(rows) : await print(levelReport(rows), format, paperFrom(options)));
  console.error(`The report on ${plural(rows.length, "text")} is saved as ${options.output}.`);
}
