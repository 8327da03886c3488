import { type Unzipped, unzipSync } from "fflate";
import { checkUnzippedSize } from "../../core/document/limits.ts";
import { Problem } from "../../core/problem.ts";

export const DAMAGED = "This file is damaged or incomplete. Download or save it again.";

/** The parts of a zip file, by name. The size is checked before anything is unpacked, and no part outgrows its stated size. */
export function unzip(bytes: Uint8Array, wanted: (name: string) => boolean = () => true): Unzipped {
  let total = 0;
  try {
    unzipSync(bytes, {
      filter({ originalSize }) {
        total += originalSize;
        return false;
      },
    });
    checkUnzippedSize(total);
    return unzipSync(bytes, { filter: ({ name }) => wanted(name) });
  } catch (error) {
    throw error instanceof Problem ? error : new Problem(DAMAGED, { cause: error });
  }
}
