import type { BankEntry } from "../../core/api.ts";
import { PRINT_FORMATS } from "../../core/document/kind.ts";
import { targetLabel } from "../../core/levels/target.ts";
import { glossedOriginal } from "../../core/print/glossed.ts";
import { classPack, MOST_VERSIONS, missesTarget, type PackVersion } from "../../core/print/pack.ts";
import { plainPrintout } from "../../core/print/printout.ts";
import { about, Problem } from "../../core/problem.ts";
import { rewritten } from "../../core/simplify/rewrite.ts";
import { plural } from "../../core/units.ts";
import { packVersion, wordBank } from "../engine/packs.ts";
import { print } from "../formats/print/print.ts";
import { formatNamed, identitiesOf, saverFor } from "./destination.ts";
import { openInput } from "./inputs.ts";
import { Journal } from "./journal.ts";
import { type PaperOptions, paperFrom } from "./paper.ts";
import { type RewritingOptions, startRewriting } from "./rewriting.ts";

interface PackOptions extends RewritingOptions, PaperOptions {
  output: string;
  glosses?: boolean;
  title?: string;
  credit?: string;
}

export async function packCommand(path: string, options: PackOptions): Promise<void> {
  const { to = [], glosses, keep = [], credit = "", output } = options;
  if (glosses ? to.length > 1 : !to.length || to.length > MOST_VERSIONS)
    throw new Problem(
      glosses
        ? "Glosses are for one level. Give --to one."
        : `Give --to one to ${MOST_VERSIONS} levels, for example --to A2,B1,B2.`,
    );
  const format = formatNamed(output, PRINT_FORMATS);
  const original = await openInput(path).catch(about(path));
  const write = saverFor(output, identitiesOf([path]));
  const source = { title: options.title ?? plainPrintout(original).title, credit, original };
  await using run = await startRewriting(options);
  const { scorer, writers, known } = run;
  if (glosses) {
    const bank = await wordBank(scorer, writers, original.doc, { target: to[0] ?? "B1", known });
    const words = bank.filter(({ definition }) => definition);
    await write(await print(glossedOriginal({ ...source, words }), format, paperFrom(options)));
  } else {
    const [versions, defined]: [PackVersion[], BankEntry[]] = [[], []];
    for (const target of to) {
      const rewrites = await run.rewrite(path, original.doc, target, output);
      const bank = await wordBank(scorer, writers, rewritten(original.doc, rewrites), { target, known }, defined);
      defined.push(...bank);
      const version = await packVersion(scorer, { original: original.doc, keep }, target, rewrites, bank);
      versions.push(version);
      const missed = missesTarget(version) ? "target missed, " : "";
      console.error(`${targetLabel(target)}: ${missed}${plural(version.facts.length, "fact")} to check.`);
    }
    await write(await print(classPack({ ...source, versions }), format, paperFrom(options)));
  }
  Journal.remove(output);
  console.error(`Saved as ${output}.`);
}
