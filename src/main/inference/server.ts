import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import { z } from "zod";
import { mean } from "../../core/numbers.ts";
import type { Prompt, Reply, Writer } from "../../core/ports.ts";
import { Problem } from "../../core/problem.ts";
import type { Server } from "../../core/settings.ts";

const AT_ONCE = 8;

const completion = z.object({
  choices: z
    .array(
      z.object({
        message: z.object({ content: z.string().nullable() }),
        finish_reason: z.string().nullable(),
        logprobs: z.object({ content: z.array(z.object({ logprob: z.number().nullable() })).nullish() }).nullish(),
      }),
    )
    .min(1),
  usage: z.object({ completion_tokens: z.number() }).nullish(),
});

function endpointOf(address: string): URL {
  const url = new URL(address);
  url.pathname = `${url.pathname.replace(/\/+$/, "").replace(/\/chat\/completions$/, "") || "/v1"}/chat/completions`;
  return url;
}

function bodyOf(model: string, prompt: Prompt, seed: number): string {
  const turns = prompt.examples.flatMap(([question, answer]) => [
    { role: "user", content: question },
    { role: "assistant", content: answer },
  ]);
  return JSON.stringify({
    model,
    messages: [{ role: "system", content: prompt.system }, ...turns, { role: "user", content: prompt.input }],
    max_tokens: prompt.maxTokens,
    temperature: prompt.temperature,
    top_p: 0.9,
    seed,
    logprobs: true,
    chat_template_kwargs: { enable_thinking: false },
  });
}

async function replyIn(response: Response, host: string): Promise<Reply> {
  if (response.status === 401 || response.status === 403)
    throw new Problem(`The server ${host} refused the key. Check it with whoever runs the server.`);
  const parsed = completion.safeParse(await response.json().catch(() => undefined));
  if (!response.ok || !parsed.success)
    throw new Problem(
      `The server ${host} did not answer as an OpenAI-compatible server does (status ${response.status}). Check the address and the model name.`,
    );
  const [{ message, finish_reason, logprobs }] = parsed.data.choices;
  const surprise = logprobs?.content?.map((token) => -(token.logprob ?? 0));
  return {
    text: message.content ?? "",
    finished: finish_reason === "stop",
    tokens: parsed.data.usage?.completion_tokens ?? 0,
    perplexity: surprise && Math.exp(mean(surprise)),
  };
}

/** A model behind an OpenAI-compatible address. Redirects are not followed: text goes where the user chose, or nowhere. */
export function serverWriter(server: Server, { timeoutMs = 120_000, tries = 3, pauseMs = 1000 } = {}): Writer {
  const endpoint = endpointOf(server.address);
  const headers = { "content-type": "application/json", ...(server.key && { authorization: `Bearer ${server.key}` }) };

  async function complete(body: string, signal: AbortSignal): Promise<Reply> {
    for (let tried = 1; tried <= tries; tried++) {
      const timely = AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]);
      const response = await fetch(endpoint, {
        method: "POST",
        headers,
        body,
        redirect: "manual",
        signal: timely,
      }).catch(() => undefined);
      signal.throwIfAborted();
      if (response && response.status !== 429 && response.status < 500) return replyIn(response, endpoint.host);
      await response?.body?.cancel();
      if (tried < tries) await sleep(pauseMs * tried, undefined, { signal });
    }
    throw new Problem(
      `The server ${endpoint.host} did not answer. Check that it is running, or choose a model on this computer.`,
    );
  }

  return {
    name: `${server.model || "The model"} on ${endpoint.host}`,
    async write(prompts, signal) {
      const limit = pLimit(AT_ONCE);
      const over = new AbortController();
      const live = AbortSignal.any(signal ? [signal, over.signal] : [over.signal]);
      const replies = (prompt: Prompt) =>
        Promise.all(prompt.seeds.map((seed) => limit(complete, bodyOf(server.model, prompt, seed), live)));
      return Promise.all(prompts.map(replies)).finally(() => over.abort());
    },
  };
}
