/** Uses each feature of the engine once, and prints what failed. Usage: session.ts FOLDER [MODEL] */
import { setTimeout as sleep } from "node:timers/promises";
import { startEngine } from "../../src/main/engine/engine.ts";
import { printed } from "../formats/pdf-files.ts";

const [folder, model] = process.argv.slice(2);
await using engine = await startEngine(folder);
const { api } = engine;
const add = (name: string, bytes: Uint8Array | string) =>
  api.importDocument({ name, base64: Buffer.from(bytes).toString("base64") });
async function finish(): Promise<void> {
  while ((await api.listJobs()).length) await sleep(50);
}

await api.addModels(model);
await api.catalogue();
await api.setSettings({ effort: "quick" });
await add("photo.png", printed(["The river runs past the old mill."]).toBuffer("image/png"));
const documentId = await add(
  "page.html",
  '<link rel="stylesheet" href="http://a.example/a.css"><p>The zyxwvut inhabitants subsequently purchased approximately 40 additional vehicles.<img src="http://a.example/a.png"></p>',
);
await api.gradeDocument(documentId);
await api.simplify({ documentId, target: "A2" }).then(finish);
await api.writeQuestions(documentId).then(finish);
for (const format of ["pdf", "docx", "html"] as const)
  await api.importDocument({
    name: `pack.${format}`,
    base64: await api.exportPack({ documentId, targets: ["A2"], format }),
  });
await api.exportVersion({ documentId, target: "A2", format: "docx", tracked: true });
await api.exportReport({ ids: [documentId], failures: [], format: "pdf" });
await api.restoreBackup({ name: "a", base64: await api.backUp() });
console.log(`suggestions ${(await api.openDocument(documentId)).suggestions.length}`);
