import { about } from "../../core/problem.ts";
import { decode, readBytes } from "../formats/file.ts";

/** The words of the `--known` file, if one was given. */
export async function knownWords(path?: string): Promise<string[]> {
  if (!path) return [];
  const { parseWordList } = await import("../formats/word-list.ts");
  return readBytes(path)
    .then((bytes) => parseWordList(decode(bytes)))
    .catch(about(path));
}
