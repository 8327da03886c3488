import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { parseDial } from "../../core/controlled/settings.ts";
import { GENRES } from "../../core/levels/genre.ts";
import { parseTarget } from "../../core/levels/target.ts";
import { messageOf } from "../../core/problem.ts";
import { EFFORTS, METHODS, PRESETS } from "../../core/simplify/recipe.ts";

const FILES = "a document, a folder, a .jsonl batch, or - for standard input";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function wholeNumber(value: string): number {
  if (!/^\d{1,9}$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}

function paperSize(value: string): string {
  const size = ["A4", "Letter"].find((name) => name.toLowerCase() === value.toLowerCase());
  if (!size) throw new InvalidArgumentError("It must be A4 or Letter.");
  return size;
}

const json = (): Option => new Option("--json", "print one line of JSON for each text");
const known = (): Option => new Option("--known <file>", "a list (text or CSV) of words that the class knows");
const keep = (): Option => new Option("--keep <term>", "a term that must stay; may be repeated").argParser(collect);

const withRewriting = (command: Command): Command =>
  command
    .option("--to <targets>", "A1, A2, B1, B2 or grade-3 to grade-12; several with commas", (list) => [
      ...new Set(list.split(",").map(parseTarget)),
    ])
    .addOption(new Option("--effort <effort>", "how many rewrites to try").choices(EFFORTS).default("standard"))
    .addOption(new Option("--method <method>", "how to write them").choices(METHODS).default("hybrid"))
    .addOption(
      new Option("--preset <preset>", "science keeps terms, hedges, statistics and citations").choices(PRESETS),
    )
    .option("--dial <name=value>", "set W, C, L, WR or DTD of the built-in rewriter; may be repeated", parseDial)
    .option("--topic <topic>", "what the text is about, for the built-in rewriter (default: its title)")
    .option("--model <name|path>", "a model to use; may be repeated (default: those in use)", collect)
    .addOption(keep())
    .option("--explain", "explain each kept term in brackets, once")
    .addOption(known())
    .option("--server <address>", "send the text to this OpenAI-compatible server; --model then names its model")
    .option("--seed <n>", "another seed gives another rewrite", wholeNumber, 0);

const withPaper = (command: Command): Command =>
  command
    .option("--paper <size>", "A4 or Letter (default: your region's)", paperSize)
    .option("--large-print", "18-point type")
    .option("--dyslexia", "a dyslexia-friendly font and spacing");

// Each command's code is loaded only when it runs.
const program = new Command("rungs")
  .description(manifest.description)
  .version(manifest.version)
  .enablePositionalOptions()
  .argument("[file]", "a text to open in the app")
  .option("--browser", "open the app in a web browser")
  .action(async (file, options) => (await import("./open.ts")).openCommand(file, options));

withPaper(program.command("assess"))
  .description("tell how hard texts are")
  .argument("<files...>", FILES)
  .option("--to <target>", "mark what is hard for this level", parseTarget, "B1")
  .addOption(new Option("--genre <genre>", "grade as this kind of text").choices(GENRES))
  .addOption(known())
  .option("--no-phrases", "leave influential phrases out of the JSON, which is faster")
  .addOption(new Option("-o, --output <file>", "save a level report as .pdf, .csv, .docx or .html").conflicts("json"))
  .addOption(json())
  .action(async (files, options) =>
    options.output
      ? (await import("./report.ts")).reportCommand(files, options)
      : (await import("./assess.ts")).assessCommand(files, options),
  );

withPaper(withRewriting(program.command("simplify")))
  .description("rewrite texts for a level")
  .argument("<files...>", FILES)
  .option("-o, --output <file|folder>", "save the result there instead of printing it")
  .option("--tracked", "save a Word file with tracked changes, and facts to check as comments")
  .option("--author <name>", "the name on tracked changes (default: your account's)")
  .addOption(json())
  .action(async (files, options) => (await import("./simplify.ts")).simplifyCommand(files, options));

withPaper(withRewriting(program.command("pack")))
  .description("make look-alike handouts at up to four levels, with a teacher's sheet")
  .argument("<file>")
  .requiredOption("-o, --output <file>", "a .pdf, .docx or .html file")
  .option("--glosses", "leave the text as it is, and define its hard words in the margin")
  .option("--title <title>", "default: the text's own")
  .option("--credit <text>", "where the text comes from")
  .action(async (file, options) => (await import("./pack.ts")).packCommand(file, options));

withPaper(program.command("convert"))
  .description("save a file in another format")
  .argument("<file>")
  .requiredOption("-o, --output <file>", "a .docx, .pdf, .html, .md or .txt file")
  .action(async (file, options) => (await import("./convert.ts")).convertCommand(file, options));

program
  .command("compare")
  .description("tell what a rewrite changed in meaning and level")
  .argument("<original>", 'the original, or a .jsonl batch with "text" and "output"')
  .argument("[rewrite]", "the rewrite")
  .addOption(keep())
  .addOption(json())
  .action(async (original, rewrite, options) =>
    (await import("./compare.ts")).compareCommand(original, rewrite, options),
  );

program
  .command("eval")
  .description("score any system's outputs: SARI, BLEU, level error, meaning and more")
  .argument("<dataset>", 'a .jsonl file with "text" and "references", and perhaps "id" and "target"')
  .argument("<outputs>", 'a .jsonl file with "output", and perhaps "id" and "system"; or one output a line')
  .option("--no-models", "leave out level error and meaning, which is much faster")
  .option("--json", "print one line of JSON for each system")
  .action(async (dataset, outputs, options) => (await import("./eval.ts")).evalCommand(dataset, outputs, options));

const models = program.command("models").description("manage the language models that rewrite");
const modelCommands = () => import("./models.ts");
models
  .command("list", { isDefault: true })
  .description("show installed models, and those to download")
  .option("--json", "print JSON")
  .action(async (options) => (await modelCommands()).listModels(options));
models
  .command("get")
  .description("download a model and use it")
  .argument("[name]", "default: the one recommended for this computer")
  .action(async (name) => (await modelCommands()).getModel(name));
models
  .command("add")
  .description("use a .gguf file, or those in a folder, where they are")
  .argument("<path>")
  .action(async (path) => (await modelCommands()).addModels(path));
models
  .command("remove")
  .description("forget a model, and delete its file if Rungs downloaded it")
  .argument("<name>")
  .action(async (name) => (await modelCommands()).removeModel(name));

const library = program.command("library").description("back up and restore the app's library");
library
  .command("backup")
  .description("save every text, version and class in one file")
  .argument("<file>")
  .action(async (file) => (await import("./library.ts")).backupCommand(file));
library
  .command("restore")
  .description("add a backup's texts and classes to the library; nothing is replaced")
  .argument("<file>")
  .action(async (file) => (await import("./library.ts")).restoreCommand(file));

program
  .command("doctor")
  .description("show the hardware and models, and test each native part")
  .option("--json", "print JSON")
  .action(async (options) => (await import("./doctor.ts")).doctorCommand(options));

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") console.error(messageOf(error));
  process.exit(error.code === "EPIPE" ? 0 : 1);
});

program.parseAsync(process.argv).catch((error) => {
  const cancelled = error.name === "AbortError";
  console.error(cancelled ? "Cancelled." : process.env.RUNGS_DEBUG ? error : messageOf(error));
  process.exitCode = cancelled ? 130 : 1;
});
