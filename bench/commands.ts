/** Each command, from a cold start, on a small and a large text. */
import { execFileSync } from "node:child_process";
import { globSync, mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sum } from "../src/core/numbers.ts";
import { median, RUNGS, row, rungs, seconds, WORK } from "./harness.ts";
import { textFile } from "./texts.ts";

/** The command's and its scorer's peak memory, added up. */
function peakMegabytes(file: string): number {
  const log = join(mkdtempSync(join(WORK, "memory-")), "peak");
  const probe = `import { writeFileSync } from "node:fs";
    const note = () => writeFileSync(${JSON.stringify(log)} + process.pid, "" + process.resourceUsage().maxRSS);
    setInterval(note, 100).unref();
    process.on("exit", note);`;
  const env = { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(probe)}` };
  execFileSync(process.execPath, [RUNGS, "assess", file], { env, stdio: "ignore" });
  return Math.round(sum(globSync(`${log}*`).map((name) => Number(readFileSync(name, "utf8")))) / 1024);
}

/** Each with the size of its large text. Later ones read what earlier ones wrote. */
const COMMANDS: [string, number, (file: string) => string[]][] = [
  ["assess", 20_000, (file) => ["assess", file]],
  ["assess --json, with phrases", 2000, (file) => ["assess", file, "--json"]],
  ["simplify, built-in, default dials", 2000, (file) => ["simplify", file, "--method", "controlled"]],
  [
    "simplify, built-in, to B1",
    2000,
    (file) => ["simplify", file, "--method", "controlled", "--to", "B1", "-o", `${file}.B1.txt`],
  ],
  ["compare", 2000, (file) => ["compare", file, `${file}.B1.txt`]],
  ["pack --glosses", 20_000, (file) => ["pack", file, "--glosses", "-o", `${file}.pack.pdf`]],
  ...["docx", "pdf", "html"].flatMap((kind): typeof COMMANDS => [
    [`convert to ${kind}`, 50_000, (file) => ["convert", file, "-o", `${file}.${kind}`]],
    [`convert from ${kind}`, 50_000, (file) => ["convert", `${file}.${kind}`, "-o", `${file}.md`]],
  ]),
];

export async function commands(data?: string): Promise<void> {
  process.env.RUNGS_HOME = mkdtempSync(join(WORK, "home-"));
  const page = textFile(data, 500);
  row("Command", "500 words", "Large text", "Times the words", "Times as long");
  for (const [name, words, argumentsFor] of COMMANDS) {
    const small = await (name.startsWith("simplify") ? seconds : median)(() => rungs(...argumentsFor(page)));
    const file = textFile(data, words);
    const large = await seconds(() => rungs(...argumentsFor(file)));
    row(name, `${small.toFixed(2)} s`, `${large.toFixed(1)} s`, words / 500, (large / small).toFixed(1));
  }
  row("assess, peak memory", ...[page, textFile(data, 50_000)].map((file) => `${peakMegabytes(file)} MB`), 100, "");
}
