import { readFileSync } from "node:fs";
import { join } from "node:path";
import { FileMatcher } from "app-builder-lib/out/fileMatcher.js";
import { validateConfiguration } from "app-builder-lib/out/util/config/config.js";
import { DebugLogger } from "builder-util";
import { expect, test } from "vitest";
import config from "../electron-builder.config.ts";
import lock from "../package-lock.json" with { type: "json" };
import { EXTENSIONS } from "../src/core/document/kind.ts";
import { ROOT } from "../src/main/paths.ts";

const validate = (candidate: object) => validateConfiguration(candidate, new DebugLogger(false));

/** The paths that electron-builder's own matcher lets through. */
function matching(patterns: string[], paths: string[]): string[] {
  const filter = new FileMatcher(ROOT, ROOT, (pattern) => pattern, patterns).createFilter();
  return paths.filter((path) => filter(join(ROOT, path), { isDirectory: () => false } as never));
}

const NATIVE = [
  ...Object.keys(lock.packages)
    .filter((path) => /@node-llama-cpp\/|@napi-rs\/canvas-/.test(path))
    .map((path) => `${path}/addon.node`),
  ...["win32", "darwin", "linux", "linuxmusl"].flatMap((platform) =>
    ["x64", "arm64"].flatMap((arch) => [
      `node_modules/onnxruntime-node/bin/napi-v6/${platform}/${arch}/addon.node`,
      `node_modules/better-sqlite3/prebuilds/${platform}-${arch}.node`,
    ]),
  ),
];

test("the configuration fits electron-builder's schema", async () => {
  await validate(config);
  await expect(validate({ ...config, electronFuses: { runAsNod: true } })).rejects.toThrow(/electronFuses/);
});

test.each([
  ["win", /\bwin(32)?[-/]x64(?!-cuda)/, 5],
  ["mac", /(mac|darwin)[-/]arm64/, 4],
  ["linux", /linux[-/]x64(?!-cuda|-musl)/, 5],
] as const)("%s gets its own native files, and no others", (platform, own, count) => {
  const kept = matching(["**/*", ...config[platform].files], NATIVE);
  expect(kept).toEqual(NATIVE.filter((path) => own.test(path)));
  expect(kept).toHaveLength(count);
});

test("native files and the weights are unpacked", () => {
  const paths = [...NATIVE, "resources/meaning/model.onnx", "node_modules/tesseract.js-core/tesseract-core.wasm"];
  expect(matching(config.asarUnpack, paths)).toEqual(paths);
});

test("Rungs offers to open every kind of document but pictures, and claims none", () => {
  const { photo: _, ...documents } = EXTENSIONS;
  const extensions = Object.values(documents).flat();
  const script = readFileSync(join(ROOT, config.nsis.include), "utf8");
  expect(script.match(/(?<=\{action\} ")[^"]+/g)).toEqual(extensions);
  expect(config.mac.fileAssociations.flatMap(({ ext }) => ext.map((name) => `.${name}`))).toEqual(extensions);
  expect(config.mac.fileAssociations.every(({ rank }) => rank === "Alternate")).toBe(true);
  for (const scope of [config, config.win]) expect(scope).not.toHaveProperty("fileAssociations");
});

test("no new package needs an install script, which a plain npm install would run", () => {
  const scripted = Object.entries(lock.packages).filter(
    ([path, entry]) => path && "hasInstallScript" in entry && !("dev" in entry),
  );
  expect(scripted.map(([path]) => path.replace("node_modules/", ""))).toEqual([
    "node-llama-cpp",
    "onnxruntime-node",
    "tesseract.js",
  ]);
});
