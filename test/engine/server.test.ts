import { json } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { serverWriter } from "../../src/main/inference/server.ts";
import { listen } from "../helpers.ts";

const prompt = { system: "s", examples: [], input: "text", maxTokens: 9, temperature: 0, seeds: [1] };
const answer = (content: string) =>
  JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }], usage: { completion_tokens: 2 } });
const writer = (address: string) => serverWriter({ address, model: "m", key: "k" }, { timeoutMs: 500, pauseMs: 1 });

test("requests go in parallel, and replies keep their order", async () => {
  const waiting: (() => void)[] = [];
  const address = await listen(async (request, response) => {
    const { seed } = (await json(request)) as { seed: number };
    waiting.unshift(() => response.end(answer(`${request.url} ${request.headers.authorization} ${seed}`)));
    if (waiting.length === 3) for (const send of waiting) send();
  });
  const [replies] = await writer(address).write([{ ...prompt, seeds: [1, 2, 3] }]);
  expect(replies.map(({ text }) => text)).toEqual([1, 2, 3].map((seed) => `/v1/chat/completions Bearer k ${seed}`));
});

test("a busy or silent server is tried again", async () => {
  let tries = 0;
  const address = await listen((_, response) =>
    ++tries === 1 ? response.writeHead(503).end() : tries === 3 && response.end(answer("ok")),
  );
  expect(await writer(address).write([prompt])).toMatchObject([[{ text: "ok", finished: true }]]);
});

test.each([
  [401, /refused the key/],
  [404, /Check the address/],
  [500, /did not answer/],
])("status %i is explained", async (status, message) =>
  expect(writer(await listen((_, response) => response.writeHead(status).end())).write([prompt])).rejects.toThrow(
    message,
  ),
);

test("text does not follow a redirect", async () => {
  const reached = vi.fn();
  const location = await listen(reached);
  await expect(
    writer(await listen((_, response) => response.writeHead(307, { location }).end())).write([prompt]),
  ).rejects.toThrow(/307/);
  expect(reached).not.toHaveBeenCalled();
});
