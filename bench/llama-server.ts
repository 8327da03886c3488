import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Starts llama.cpp's own server on loopback. `binary` must be built for this machine: see docs/development.md. */
export async function startLlamaServer(
  binary: string,
  model: string,
  slots: number,
): Promise<{ address: string } & AsyncDisposable> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const server = spawn(
    binary,
    ["--model", model, "--port", `${port}`, "--parallel", `${slots}`, "--ctx-size", `${1024 * slots}`],
    { stdio: "ignore" },
  );
  const exited = once(server, "exit");
  const address = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${address}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error(`${binary} did not start.`);
    await sleep(200);
  }
  return {
    address,
    async [Symbol.asyncDispose]() {
      server.kill();
      await exited;
    },
  };
}
