import entries from "../../../resources/catalogue.json" with { type: "json" };
import type { CatalogueModel, Hardware } from "../../core/api.ts";
import { Problem } from "../../core/problem.ts";

const GIB = 2 ** 30;
/** Q4_K_M takes about five bits for each parameter. */
const BYTES_PER_BILLION = 0.63e9;
const NEEDS: Record<string, string> = {
  small: "8 GB of memory",
  medium: "16 GB of memory",
  large: "a graphics card with 12 GB",
};

/** The system keeps some memory to itself, so a 16 GB computer reports less. */
function tierOf({ memory, gpuMemory }: Hardware): string {
  if (gpuMemory >= 11 * GIB) return "large";
  return memory >= 14 * GIB ? "medium" : "small";
}

/** The models on offer. The first entry of a computer's tier is recommended. */
export function catalogueFor(hardware: Hardware): CatalogueModel[] {
  const recommended = entries.find((entry) => entry.tier === tierOf(hardware));
  return entries.map((entry) => {
    const { billions, tier, ...model } = entry;
    return {
      ...model,
      aboutBytes: billions * BYTES_PER_BILLION,
      needs: NEEDS[tier],
      recommended: entry === recommended,
    };
  });
}

export function catalogueEntry(name: string): (typeof entries)[number] {
  const entry = entries.find((known) => known.name === name.toLowerCase());
  if (!entry)
    throw new Problem(
      `There is no model "${name}" to download. Choose from ${entries.map((known) => known.name).join(", ")}.`,
    );
  return entry;
}
