/** Writes to a library until it is killed, and prints each write once it has returned. Usage: worker.ts FOLDER ROUND */
import { writeSync } from "node:fs";
import { parsePlain } from "../../src/core/document/plain.ts";
import type { Suggestion } from "../../src/core/simplify/suggestion.ts";
import { addFile } from "../../src/main/engine/add-file.ts";
import { Attachments } from "../../src/main/engine/attachments.ts";
import { openDatabase } from "../../src/main/engine/database.ts";
import { Documents } from "../../src/main/engine/documents.ts";
import { Shelf } from "../../src/main/engine/shelf.ts";
import { Versions } from "../../src/main/engine/versions.ts";

const [folder, round] = process.argv.slice(2);
const say = (line: string) => writeSync(1, `${line}\n`);

say("started");
const database = openDatabase(folder);
const parts = {
  database,
  documents: new Documents(database),
  attachments: new Attachments(database),
  shelf: new Shelf(database),
};
const versions = new Versions(database);
const version = { documentId: "d0", target: "A2" as const };
const filler = "More words here. ".repeat(200);
for (let n = Number(round) * 100_000; ; n++) {
  const { doc, offsets } = parsePlain(`${n}\n\n${filler}`);
  parts.documents.save("d0", parts.documents.get("d0").revision, doc);
  say(`edited ${n}`);
  versions.write(version, "Simplified", [{ ...version, blockId: "b1", source: `${n}`, writtenBy: "" } as Suggestion]);
  say(`rewrote ${n}`);
  const pictures = new Map([[`p${n}`, { type: "image/png", bytes: Buffer.alloc(9000) }]]);
  say(
    `imported ${addFile(parts, "a.docx", { doc, offsets, pictures, kind: "docx", bytes: Buffer.alloc(9000), text: "" })}`,
  );
}
