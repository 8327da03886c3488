import { SAVE_FORMATS } from "../../core/document/kind.ts";
import { about } from "../../core/problem.ts";
import { isText } from "../formats/file.ts";
import { save } from "../formats/save.ts";
import { formatNamed, identitiesOf, saverFor } from "./destination.ts";
import { openInput } from "./inputs.ts";
import { type PaperOptions, paperFrom } from "./paper.ts";

export async function convertCommand(path: string, options: PaperOptions & { output: string }): Promise<void> {
  const format = formatNamed(options.output, SAVE_FORMATS);
  const opened = await openInput(path).catch(about(path));
  const write = saverFor(options.output, identitiesOf([path]));
  const word = opened.kind === "docx" ? opened.bytes : undefined;
  const unchanged = isText(format) && format === opened.kind;
  await write(unchanged ? opened.text : await save(format, opened, { word, paper: paperFrom(options) }));
}
