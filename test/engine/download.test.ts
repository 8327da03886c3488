import { hash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, onTestFinished, test, vi } from "vitest";
import { openDatabase } from "../../src/main/engine/database.ts";
import { catalogueFor } from "../../src/main/models/catalogue.ts";
import { download } from "../../src/main/models/download.ts";
import { ModelLibrary } from "../../src/main/models/library.ts";
import { fileIn, listen, scratch } from "../helpers.ts";

const model = readFileSync(inject("model"));
const sha256 = hash("sha256", model);

function library(home = scratch()) {
  const database = openDatabase(home);
  onTestFinished(() => void database.close());
  return new ModelLibrary(database, home);
}

/** A hub that redirects to its storage, as the real one does. `serve` may spoil what it sends. */
async function hub(serve: (body: Buffer) => Buffer) {
  const ranges: (string | undefined)[] = [];
  const address = await listen(({ url = "", headers }, response) => {
    if (url.includes("/manifests/Q4_K_M"))
      return void response.end(JSON.stringify({ ggufFile: { rfilename: "m.gguf" } }));
    if (url.endsWith("/resolve/main/m.gguf"))
      return void response
        .writeHead(302, {
          location: "/storage",
          etag: '"other"',
          "x-linked-etag": `"${sha256}"`,
          "x-linked-size": model.length,
        })
        .end();
    ranges.push(headers.range);
    const rest = model.subarray(Number(/\d+/.exec(headers.range ?? "0")));
    response
      .writeHead(headers.range ? 206 : 200, { "content-length": rest.length, connection: "close" })
      .end(serve(rest));
  });
  vi.stubEnv("HF_ENDPOINT", address);
  onTestFinished(() => void vi.unstubAllEnvs());
  return ranges;
}

test("a download that is cut off goes on, and is then in use", async () => {
  const ranges = await hub((body) => (ranges.length === 1 ? body.subarray(0, 50e6) : body));
  const [models, report] = [library(), vi.fn()];
  await expect(models.download("qwen3-4b", report)).rejects.toThrow(/cut off/);
  expect(await models.list()).toEqual([]);
  await models.download("qwen3-4b", report);
  expect(ranges).toEqual([undefined, expect.stringMatching(/^bytes=[1-9]\d+-$/)]);
  expect(report).toHaveBeenLastCalledWith(expect.objectContaining({ done: model.length, total: model.length }));
  expect(await models.list()).toMatchObject([{ name: "qwen3-4b", selected: true, owned: true, problem: undefined }]);
  models.remove("qwen3-4b");
  expect(readdirSync(models.folder)).toEqual([]);
});

test("a damaged download is deleted", async () => {
  await hub((body) => Buffer.from(body).fill(7, 1e8, 1e8 + 9));
  const models = library();
  await expect(models.download("qwen3-4b", () => {})).rejects.toThrow(/damaged/);
  expect(readdirSync(models.folder)).toEqual([]);
});

test("a model too large for the disk is refused before it is fetched", async () => {
  const asked = vi.fn();
  await expect(
    download({ url: await listen(asked), bytes: 1e18, sha256 }, join(scratch(), "m.gguf"), () => {}),
  ).rejects.toThrow(/free disk space/);
  expect(asked).not.toHaveBeenCalled();
});

test("a user's own file is checked, found in a folder, and never deleted", async () => {
  const [models, folder] = [library(), scratch()];
  await expect(models.add(folder)).rejects.toThrow(/no \.gguf file/);
  await expect(models.add(fileIn(folder, "page.gguf", "<html>"))).rejects.toThrow(/not a GGUF/);
  for (const length of [1000, 5e6, model.length - 100])
    await expect(models.add(fileIn(folder, "short.gguf", model.subarray(0, length)))).rejects.toThrow(/incomplete/);
  const whole = fileIn(folder, "whole.gguf", model);
  expect(await models.add(`"${folder}"`)).toEqual(["whole"]);
  models.remove("whole");
  expect(existsSync(whole)).toBe(true);
});

test.each([
  [8, 0, "qwen3.5-4b"],
  [15.5, 4, "gemma-4-e4b"],
  [32, 16, "gemma-4-12b"],
])("%d GB with %d GB of GPU memory is offered %s", (memory, gpu, name) => {
  const models = catalogueFor({ memory: memory * 2 ** 30, gpuMemory: gpu * 2 ** 30, cores: 4, gpu: null });
  expect(models.filter((entry) => entry.recommended)).toMatchObject([{ name }]);
});
