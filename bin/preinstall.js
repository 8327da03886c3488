// On Linux x64, onnxruntime-node's postinstall script downloads CUDA libraries that Rungs never loads, and fails the
// whole install if it cannot. Only the person who runs npm can pass the flag that stops it. But it does nothing when
// the files exist, and npm runs every preinstall script before any postinstall script. So this leaves empty ones.
import { existsSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const platform = `${process.platform}/${process.arch}`;

try {
  const folder = dirname(require.resolve("onnxruntime-node/package.json"));
  const { requirements, manifests } = require(join(folder, "script", "install-metadata.js"));
  for (const extra of requirements[platform] ?? [])
    for (const name of Object.keys(manifests[`${platform}:${extra}`])) {
      const path = join(folder, "bin", "napi-v6", platform, name);
      if (!existsSync(path)) writeFileSync(path, "");
    }
} catch (error) {
  // In a checkout, npm may run this before any package is there.
  if (error.code !== "MODULE_NOT_FOUND") throw error;
}
