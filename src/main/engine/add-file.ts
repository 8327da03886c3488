import type { Opened } from "../formats/file.ts";
import type { Parts } from "./parts.ts";

/** Adds a file to the library, whole or not at all. */
export function addFile(
  { database, documents, attachments, shelf }: Pick<Parts, "database" | "documents" | "attachments" | "shelf">,
  name: string,
  opened: Opened,
): string {
  const { doc, pictures, kind, bytes, notices } = opened;
  return database
    .transaction(() => {
      const id = documents.create(doc, name, notices);
      attachments.addPictures(id, pictures);
      if (kind === "docx" && bytes) attachments.addWordFile(id, bytes);
      shelf.index();
      return id;
    })
    .immediate();
}
