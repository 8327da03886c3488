import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, statSync } from "node:fs";
import { mkdir, rename, rm, statfs } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { Problem } from "../../core/problem.ts";
import { sizeLabel } from "../../core/units.ts";
import { type Progress, timeLeft } from "../engine/jobs.ts";
import { fetchFromHub, type HubFile } from "./hub.ts";

/** Left free, so that a download cannot stop the library from saving. */
const SPARE_BYTES = 200e6;
const REPORT_MS = 250;

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

async function fetchRest(
  file: HubFile,
  part: string,
  report: (progress: Progress) => void,
  signal?: AbortSignal,
): Promise<void> {
  let done = sizeOf(part);
  const { bavail, bsize } = await statfs(dirname(part));
  const needed = file.bytes - done + SPARE_BYTES;
  if (bavail * bsize < needed)
    throw new Problem(
      `This model needs ${sizeLabel(needed)} of free disk space, and there is ${sizeLabel(bavail * bsize)}. Free some space, or choose a smaller model.`,
    );
  const response = await fetchFromHub(file.url, { headers: done ? { range: `bytes=${done}-` } : {}, signal });
  if (response.status !== 206) done = 0;
  const secondsLeft = timeLeft();
  let reported = -Infinity;
  async function* counted(): AsyncGenerator<Uint8Array> {
    try {
      for await (const chunk of response.body ?? []) {
        done += chunk.length;
        yield chunk;
        if (performance.now() - reported < REPORT_MS) continue;
        reported = performance.now();
        report({ done, total: file.bytes, secondsLeft: secondsLeft(done, file.bytes) });
      }
    } catch {
      // A dropped connection ends the stream early, so that what has arrived is written. The caller sees that it is short.
    }
  }
  await pipeline(counted, createWriteStream(part, { flags: done ? "a" : "w" }));
  signal?.throwIfAborted();
}

/** Downloads to `path`, going on from where an earlier try stopped. `path` appears only once the checksum is right. */
export async function download(
  file: HubFile,
  path: string,
  report: (progress: Progress) => void,
  signal?: AbortSignal,
): Promise<void> {
  const part = `${path}.${file.sha256.slice(0, 12)}.part`;
  await mkdir(dirname(path), { recursive: true });
  if (sizeOf(part) < file.bytes) await fetchRest(file, part, report, signal);
  if (sizeOf(part) < file.bytes)
    throw new Problem("The download was cut off. Try again: it will go on from where it stopped.");
  report({ done: file.bytes, total: file.bytes, secondsLeft: null });
  const hash = createHash("sha256");
  await pipeline(createReadStream(part), hash, { signal });
  if (hash.digest("hex") !== file.sha256) {
    await rm(part);
    throw new Problem("The download arrived damaged, and was deleted. Try again.");
  }
  await rename(part, path);
}
