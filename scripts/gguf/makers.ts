import { rm } from "node:fs/promises";
import { join } from "node:path";
import { GGMLQuantizationType as Type } from "@huggingface/gguf";
import { showDownload } from "../../src/main/cli/models.ts";
import { clearProgress } from "../../src/main/cli/progress.ts";
import { download } from "../../src/main/models/download.ts";
import { modelProblem } from "../../src/main/models/gguf.ts";
import { describe, fetchFromHub, urlOf } from "../../src/main/models/hub.ts";
import { convert } from "./convert.ts";

export const RECIPES = {
  test: { repository: "HuggingFaceTB/SmolLM2-135M-Instruct", quantisation: Type.Q8_0 },
  benchmark: { repository: "HuggingFaceTB/SmolLM2-1.7B-Instruct", quantisation: Type.Q4_0 },
} as const;

/** Makes a model in `folder` from its makers' weights, unless it is there, and returns its path. */
export async function makeModel(which: keyof typeof RECIPES, folder: string): Promise<string> {
  const { repository, quantisation } = RECIPES[which];
  const name = `${repository.split("/")[1]}-${Type[quantisation]}`;
  const [path, weights] = [join(folder, `${name}.gguf`), join(folder, `${name}.safetensors`)];
  if (!(await modelProblem(path))) return path;
  const json = async (file: string) => (await fetchFromHub(urlOf(repository, file))).json();
  const [config, tokenizer, { chat_template }] = await Promise.all(
    ["config.json", "tokenizer.json", "tokenizer_config.json"].map(json),
  );
  await download(await describe(urlOf(repository, "model.safetensors")), weights, showDownload(name)).finally(
    clearProgress,
  );
  await convert({ name, weights, config, tokenizer, chatTemplate: chat_template }, quantisation, path);
  await rm(weights);
  return path;
}
