import type { CatalogueModel } from "../../core/api.ts";
import { sizeLabel } from "../../core/units.ts";
import { LocalWriters } from "../inference/writer-client.ts";
import { catalogueFor } from "../models/catalogue.ts";
import { ModelLibrary } from "../models/library.ts";
import { dataFolder } from "../paths.ts";
import { printJson } from "./inputs.ts";
import { withDatabase } from "./library.ts";
import { clearProgress, interruption, showProgress } from "./progress.ts";

export const withModels = <Result>(use: (models: ModelLibrary) => Promise<Result> | Result): Promise<Result> =>
  withDatabase((database) => use(new ModelLibrary(database, dataFolder())));

async function catalogue(): Promise<CatalogueModel[]> {
  await using local = new LocalWriters();
  return catalogueFor(await local.hardware());
}

export async function listModels({ json }: { json?: boolean }): Promise<void> {
  const [installed, available] = await Promise.all([withModels((library) => library.list()), catalogue()]);
  if (json) return printJson({ installed, available });
  console.log(installed.length ? "Installed (* in use)" : "No model is installed.");
  for (const { name, bytes, selected, problem, path } of installed)
    console.log(`${selected ? "*" : " "} ${name.padEnd(28)} ${sizeLabel(bytes).padEnd(8)} ${problem ?? path}`);
  console.log("\nTo download with `rungs models get NAME`");
  for (const { name, aboutBytes, licence, needs, recommended } of available)
    console.log(
      `  ${name.padEnd(13)} about ${sizeLabel(aboutBytes)}  ${licence}  needs ${needs}${recommended ? "  (recommended for this computer)" : ""}`,
    );
}

export const showDownload =
  (name: string): Parameters<ModelLibrary["download"]>[1] =>
  ({ done, total, secondsLeft }) =>
    showProgress(`${name}: ${sizeLabel(done)} of ${sizeLabel(total)}`, secondsLeft);

export async function getModel(given?: string): Promise<void> {
  const name = given ?? (await catalogue()).filter((model) => model.recommended)[0].name;
  await withModels((library) => library.download(name, showDownload(name), interruption())).finally(clearProgress);
  console.log(`${name} is installed and in use.`);
}

export async function addModels(path: string): Promise<void> {
  const names = await withModels((library) => library.add(path));
  console.log(`Added ${names.join(", ")}. ${names[0]} is in use.`);
}

export async function removeModel(name: string): Promise<void> {
  await withModels((library) => library.remove(name));
  console.log(`Removed ${name}.`);
}
