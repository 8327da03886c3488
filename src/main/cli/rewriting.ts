import { type Dials, dialsFrom } from "../../core/controlled/settings.ts";
import { blocksOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import { type Target, targetLabel } from "../../core/levels/target.ts";
import type { Writer } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import type { Effort, Method, Preset } from "../../core/simplify/recipe.ts";
import type { Rewrite } from "../../core/simplify/rewrite.ts";
import { type RewriteRun, rewriteDocument, writersNamed } from "../engine/rewrites.ts";
import { childScorer } from "../inference/scorer-client.ts";
import { serverWriter } from "../inference/server.ts";
import { LocalWriters } from "../inference/writer-client.ts";
import { Journal } from "./journal.ts";
import { knownWords } from "./known.ts";
import { withModels } from "./models.ts";
import { clearProgress, interruption, showProgress } from "./progress.ts";

/** What `simplify` and `pack` both take. */
export interface RewritingOptions {
  to?: Target[];
  effort: Effort;
  method: Method;
  preset?: Preset;
  dial?: Partial<Dials>;
  topic?: string;
  model?: string[];
  keep?: string[];
  explain?: boolean;
  known?: string;
  server?: string;
  seed: number;
}

async function writersFor(
  { server, model = [], method, dial }: RewritingOptions,
  local: LocalWriters,
): Promise<Writer[]> {
  if (method === "controlled" || dial) return [];
  if (!server) {
    const models = await withModels((library) => library.usable(model));
    if (!models.length && method !== "hybrid")
      throw new Problem(`The ${method} method needs a model. Run \`rungs models get\`, or leave --method out.`);
    if (!models.length)
      console.error("No model is in use, so the built-in rewriter runs. A model does better: run `rungs models get`.");
    return models.map(({ name, path }) => local.writer(name, path));
  }
  if (!/^https?:$/.test(URL.parse(server)?.protocol ?? ""))
    throw new Problem("The server address must start with http:// or https://");
  console.error(`Text is sent to ${new URL(server).host}.`);
  return (model.length ? model : [""]).map((name) =>
    serverWriter({ address: server, model: name, key: process.env.RUNGS_SERVER_KEY ?? "" }),
  );
}

/** The models for a command. They stop when it is disposed. */
export async function startRewriting(options: RewritingOptions) {
  const { effort, method, preset, topic, dial, keep, explain, seed } = options;
  const [scorer, local] = [childScorer(), new LocalWriters()];
  const [writers, known] = [await writersFor(options, local), await knownWords(options.known)];
  const run = { scorer, writers, known, effort, method, preset, topic, keep, explain, seed, signal: interruption() };
  return {
    scorer,
    writers,
    known: new Set(known),
    /** With no target, the built-in rewriter goes by its dials. Work for the file `output` goes on from where it stopped. */
    async rewrite(name: string | number, doc: DocNode, target: Target | null, output?: string): Promise<Rewrite[]> {
      const what = target ? `${name} to ${targetLabel(target)}` : name;
      const report: RewriteRun["report"] = ({ done, total, secondsLeft }) =>
        done < total && showProgress(`${what}: paragraph ${done + 1} of ${total}`, secondsLeft);
      const dials = dial || !target ? dialsFrom(dial) : undefined;
      const journal = output ? new Journal(output, [doc, target, options, known, writersNamed(writers)]) : undefined;
      const rewrites = journal?.read() ?? [];
      const fresh = rewriteDocument(blocksOf(doc), {
        ...run,
        report,
        dials,
        finished: [...rewrites],
        target: target ?? "B1",
      });
      try {
        for await (const rewrite of fresh) {
          journal?.add(rewrite);
          rewrites.push(rewrite);
        }
      } finally {
        clearProgress();
      }
      return rewrites;
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([scorer[Symbol.asyncDispose](), local.stop()]);
    },
  };
}

export type Rewriting = Awaited<ReturnType<typeof startRewriting>>;
