import { type ReactNode, useEffect } from "react";
import { DocumentPage } from "./document.tsx";
import { Library } from "./library.tsx";
import { ModelsPage } from "./models/page.tsx";
import { importFiles, useApp } from "./state/app.ts";

/** A file dropped anywhere is opened, rather than replacing the page. */
function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") importFiles([...event.dataTransfer.files]);
}

export function App(): ReactNode {
  const page = useApp((state) => state.page);
  const session = useApp((state) => state.session);
  useEffect(() => {
    for (const type of ["dragover", "drop"] as const) addEventListener(type, onDrag);
  }, []);
  return (
    <div className="app">
      <Library />
      {session && <DocumentPage key={session.key} session={session} hidden={page !== "text"} />}
      {page === "models" && <ModelsPage />}
    </div>
  );
}
