import { Problem } from "../../core/problem.ts";

/** A file on the Hugging Face hub, as the hub describes it. */
export interface HubFile {
  url: string;
  bytes: number;
  sha256: string;
}

const hub = (): string => (process.env.HF_ENDPOINT ?? "https://huggingface.co").replace(/\/+$/, "");

const ELSEWHERE = "You can download a .gguf file on another computer, copy it over, and add it to Rungs.";

export async function fetchFromHub(url: string, options: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, options).catch((error) => {
    options.signal?.throwIfAborted();
    throw new Problem(`Rungs could not reach ${new URL(url).host}. Check the connection and try again. ${ELSEWHERE}`, {
      cause: error,
    });
  });
  if (response.status >= 400)
    throw new Problem(
      `${new URL(url).host} would not give the model (status ${response.status}). This network may block it. ${ELSEWHERE}`,
    );
  return response;
}

export const urlOf = (repository: string, file: string): string => `${hub()}/${repository}/resolve/main/${file}`;

/** The name of a repository's GGUF file for one quantisation. */
export async function ggufName(repository: string, quantisation: string, signal?: AbortSignal): Promise<string> {
  // The hub adds `ggufFile` to its reply only for this user agent.
  const response = await fetchFromHub(`${hub()}/v2/${repository}/manifests/${quantisation}`, {
    headers: { "user-agent": "llama-cpp" },
    signal,
  });
  const manifest = (await response.json().catch(() => ({}))) as { ggufFile?: { rfilename?: string } };
  if (!manifest.ggufFile?.rfilename)
    throw new Problem(`The hub lists no ${quantisation} file for ${repository}. ${ELSEWHERE}`);
  return manifest.ggufFile.rfilename;
}

/** Size and checksum of a large file. A redirect to the storage carries them in headers of its own. */
export async function describe(url: string, signal?: AbortSignal, hops = 3): Promise<HubFile> {
  const { headers } = await fetchFromHub(url, {
    method: "HEAD",
    redirect: "manual",
    headers: { "accept-encoding": "identity" },
    signal,
  });
  const moved = headers.get("location");
  if (moved && hops && !headers.has("x-linked-etag")) return describe(new URL(moved, url).href, signal, hops - 1);
  const sha256 = /[0-9a-f]{64}/.exec(headers.get("x-linked-etag") ?? headers.get("etag") ?? "")?.[0];
  const bytes = Number(headers.get("x-linked-size") ?? headers.get("content-length"));
  if (!sha256 || !bytes)
    throw new Problem(`The hub gave no size and checksum for this model, so Rungs could not check it. ${ELSEWHERE}`);
  return { url, bytes, sha256 };
}
