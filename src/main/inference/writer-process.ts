import { rmSync, statSync } from "node:fs";
import { totalmem } from "node:os";
import type { Llama } from "node-llama-cpp";
import type { Hardware } from "../../core/api.ts";
import type { Prompt, Reply } from "../../core/ports.ts";
import { serve } from "./child.ts";
import { type LoadedModel, loadModel, startLlama } from "./llama.ts";

export interface WriterFunctions {
  /** One call at a time. `gpu` counts only on the first call to a process. */
  write(request: { path: string; prompts: Prompt[]; gpu: boolean; scratch: string }): Promise<Reply[][]>;
  hardware(gpu: boolean): Promise<Hardware>;
}

/** Several models stay loaded together only while their files fit in this share of the memory. */
const MEMORY_SHARE = 0.3;

let started: Promise<Llama> | undefined;
const loaded = new Map<string, LoadedModel>();

function llamaOn(gpu: boolean): Promise<Llama> {
  started ??= startLlama(gpu);
  return started;
}

async function makeRoom(llama: Llama, path: string): Promise<void> {
  const room = MEMORY_SHARE * ((await llama.getVramState()).total || totalmem());
  const needed = (): number => [path, ...loaded.keys()].reduce((bytes, file) => bytes + statSync(file).size, 0);
  for (const [other, model] of loaded) {
    if (needed() <= room) return;
    loaded.delete(other);
    await model.dispose();
  }
}

const stillMoving = serve<WriterFunctions>({
  async write({ path, prompts, gpu, scratch }) {
    let model = loaded.get(path);
    if (!model) {
      const llama = await llamaOn(gpu);
      // If the parent is killed, it cannot clear up.
      if (!loaded.size)
        process.prependOnceListener("disconnect", () => rmSync(scratch, { recursive: true, force: true }));
      await makeRoom(llama, path);
      model = await loadModel(llama, path, scratch);
      loaded.set(path, model);
    }
    return model.write(prompts, () => stillMoving());
  },
  async hardware(allowed) {
    const llama = await llamaOn(allowed);
    const { total, unifiedSize } = await llama.getVramState();
    // A machine can have Vulkan's drivers and no device.
    const gpu = (await llama.getGpuDeviceNames()).length > 0 && llama.gpu;
    return {
      memory: totalmem(),
      cores: llama.cpuMathCores,
      gpu: gpu || null,
      gpuMemory: gpu ? total - unifiedSize : 0,
    };
  },
});
