import { cpus } from "node:os";
import { DEFAULT_DIALS } from "../../core/controlled/settings.ts";
import { cefrOf } from "../../core/levels/scale.ts";
import { messageOf, Problem } from "../../core/problem.ts";
import { memoryLabel, plural } from "../../core/units.ts";
import { openDatabase } from "../engine/database.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { LocalWriters } from "../inference/writer-client.ts";
import { dataFolder } from "../paths.ts";
import { printJson } from "./inputs.ts";
import { withModels } from "./models.ts";

const EASY = "The dog is in the garden.";
const HARD = "The legislation inadvertently exacerbated the inequalities that it purported to alleviate.";
const REINSTALL = "gives wrong answers. Its files may be damaged: install Rungs again.";

/** Runs each native part for real. A check returns what it found, or throws. */
export async function doctorCommand({ json }: { json?: boolean }): Promise<void> {
  await using scorer = childScorer();
  await using local = new LocalWriters();
  const checks: Record<string, () => Promise<string>> = {
    System: async () =>
      `Node ${process.versions.node} on ${process.platform} ${process.arch}, ${cpus()[0]?.model.trim()}`,
    async Library() {
      const database = openDatabase(dataFolder());
      const [verdict, version] = [
        database.pragma("quick_check", { simple: true }),
        database.prepare("SELECT sqlite_version()").pluck().get(),
      ];
      database.close();
      if (verdict !== "ok") throw new Problem(`The library in ${dataFolder()} is damaged: ${verdict}`);
      return `SQLite ${version}, in ${dataFolder()}`;
    },
    async Levels() {
      const [easy, hard] = await scorer.read([EASY, HARD]);
      if (easy.cefrScore >= hard.cefrScore || !(await scorer.phrases(HARD)).length)
        throw new Problem(`The level model ${REINSTALL}`);
      return `an easy test sentence is ${cefrOf(easy.cefrScore)} and a hard one ${cefrOf(hard.cefrScore)}`;
    },
    async Meaning() {
      const [same, other] = [
        await scorer.similarity(EASY, "There is a dog in the garden."),
        await scorer.similarity(EASY, HARD),
      ];
      if (same <= other) throw new Problem(`The meaning model ${REINSTALL}`);
      return `a paraphrase scores ${Math.round(same)} and an unrelated sentence ${Math.round(other)}`;
    },
    async Rewriter() {
      const [{ words }] = await scorer.draft([{ sentence: HARD, dials: DEFAULT_DIALS }]);
      if (!words.length) throw new Problem(`The built-in rewriter ${REINSTALL}`);
      return `it rewrote a test sentence in ${plural(words.length - 1, "word")}`;
    },
    async Hardware() {
      const { memory, cores, gpu } = await local.hardware();
      return `${memoryLabel(memory)} of memory, ${plural(cores, "core")}; llama.cpp runs on ${gpu ? `the GPU (${gpu})` : "the CPU"}`;
    },
    async Models() {
      if (!(await withModels((library) => library.list())).some((model) => model.selected))
        return "none in use. One does better than the built-in rewriter: run `rungs models get`";
      const found: string[] = [];
      for (const { name, path } of await withModels((library) => library.usable())) {
        const prompt = {
          system: "Answer briefly.",
          examples: [],
          input: "Name three fruits.",
          maxTokens: 12,
          temperature: 0,
          seeds: [1],
        };
        const [[reply]] = await local.writer(name, path).write([prompt]);
        if (!reply.tokens) throw new Problem(`${name} loads but writes nothing. Choose another model.`);
        found.push(`${name} wrote ${plural(reply.tokens, "token")}`);
      }
      return found.join("; ");
    },
  };
  const results = [];
  for (const [name, check] of Object.entries(checks)) {
    const result = await check().then(
      (detail) => ({ name, ok: true, detail }),
      (error) => ({ name, ok: false, detail: messageOf(error) }),
    );
    results.push(result);
    if (!result.ok) process.exitCode = 1;
    if (!json) console.log(`${result.ok ? "ok    " : "FAILED"} ${name.padEnd(9)} ${result.detail}`);
  }
  if (json) printJson({ ok: results.every((result) => result.ok), checks: results });
}
