import { engine } from "../engine.ts";
import { download } from "../files.ts";

/** A file that could not be opened. */
export interface Failure {
  name: string;
  error: string;
}

export async function saveReport(ids: string[], failures: Failure[], format: "pdf" | "csv"): Promise<void> {
  download("Level report", format, await engine.exportReport({ ids, failures, format }));
}
