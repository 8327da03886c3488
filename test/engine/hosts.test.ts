import { once } from "node:events";
import { get } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import type { Api } from "../../src/core/api.ts";
import { connect } from "../../src/core/rpc.ts";
import { serveToBrowser } from "../../src/main/browser/host.ts";
import { startEngine } from "../../src/main/engine/engine.ts";
import { HARD, scratch } from "../helpers.ts";

async function start() {
  const engine = await startEngine(scratch());
  const host = await serveToBrowser(engine);
  onTestFinished(async () => {
    host[Symbol.dispose]();
    await engine[Symbol.asyncDispose]();
  });
  return { engine, address: host.address };
}

const HOSTS = {
  direct: async (): Promise<Api> => (await start()).engine.api,
  async socket(): Promise<Api> {
    const socket = new WebSocket((await start()).address);
    await once(socket, "open");
    return connect<Api>(
      { job() {}, revised() {} },
      {
        post: (message) => socket.send(message),
        on: (listener) => socket.on("message", (data) => listener(String(data))),
      },
    );
  },
};
const failure = (call: Promise<unknown>) => call.then(() => "", String);

describe.each(Object.entries(HOSTS))("the contract, %s", (_, open) => {
  test("starts with the sample, and imports, scores and exports", async () => {
    const api = await open();
    expect((await api.listDocuments({})).documents).toMatchObject([{ title: "Why cities are planting tiny forests" }]);
    const documentId = await api.importDocument({ name: "a.md", base64: btoa(`# Roads\n\n${HARD}\n`) });
    expect(await api.read({ documentId, texts: ["Roads"] })).toMatchObject([{ counts: { words: 1 } }]);
    expect(await api.openDocument(documentId)).toMatchObject({ title: "Roads", file: "a.md", versions: [] });
    expect(atob(await api.exportVersion({ documentId, target: "B1", format: "txt" }))).toBe(`Roads\n\n${HARD}\n`);
  });

  test("explains what it cannot do", async () => {
    const api = await open();
    const [{ id }] = (await api.listDocuments({})).documents;
    expect(await failure(api.writeQuestions(id))).toMatch(/needs a model/);
    expect(await failure(api.simplify({ documentId: id, target: "Z9" as "B1" }))).toMatch(/A1/);
    expect(await failure(api.addModels("/no/such.gguf"))).toMatch(/missing/);
    expect(await api.getSettings()).toMatchObject({ useServer: false, server: null });
  });
});

test("the browser host wants its token, Host and Origin, and serves only the app", async () => {
  const { address } = await start();
  const { hostname, port, pathname } = new URL(address);
  const status = async (path: string, headers = {}) =>
    (await once(get({ hostname, port, path, headers }), "response"))[0].resume().statusCode;
  expect(await status(pathname)).toBe(200);
  expect([
    await status("/"),
    await status(`/${"0".repeat(48)}/`),
    await status(pathname, { host: "other.example" }),
  ]).toEqual([403, 403, 403]);
  expect([await status(`${pathname}../main/cli.js`), await status(`${pathname}%2e%2e/main/cli.js`)]).toEqual([
    404, 404,
  ]);
  for (const socket of [
    () => new WebSocket(address, { origin: "http://other.example" }),
    () => new WebSocket(`ws://${hostname}:${port}/`),
  ])
    await expect(once(socket(), "open")).rejects.toThrow(/401/);
});
