import { Center, Loader, MantineProvider } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { Notifications } from "@mantine/notifications";
import type { CSSProperties, ReactNode } from "react";
import { clamp, round } from "../core/numbers.ts";
import { Boundary } from "./boundary.tsx";
import { Shortcuts, useCommand } from "./commands.tsx";
import { DocumentPage } from "./document.tsx";
import { FolderDialog } from "./library/folder.tsx";
import { LibraryPage } from "./library/page.tsx";
import { Sidebar } from "./library/sidebar.tsx";
import { ModelsPage } from "./models/page.tsx";
import { DamageDialog } from "./settings/backup.tsx";
import { SettingsPage } from "./settings/page.tsx";
import { changeSettings, chooseAndImport, importFiles, newDocument, show, useApp, useSettings } from "./state/app.ts";
import { theme, variables } from "./theme.ts";

const PAGES = { library: <LibraryPage />, models: <ModelsPage />, settings: <SettingsPage />, text: null };

/** A file dropped anywhere is opened, rather than replacing the page. */
function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type === "drop") importFiles([...event.dataTransfer.files]);
}

function Window(): ReactNode {
  const page = useApp((state) => state.page);
  const session = useApp((state) => state.session);
  const zoom = useSettings((settings) => settings.zoom);
  const zoomTo = (size: number) => () => changeSettings({ zoom: round(clamp(size, 0.7, 2), 1) });
  useWindowEvent("dragover", onDrag);
  useWindowEvent("drop", onDrag);
  useCommand("new", newDocument);
  useCommand("open", chooseAndImport);
  useCommand("library", () => show("library"));
  useCommand("settings", () => show("settings"));
  useCommand("larger", zoomTo(zoom + 0.1));
  useCommand("smaller", zoomTo(zoom - 0.1));
  useCommand("usual", zoomTo(1));
  return (
    <div className="app" style={{ "--zoom": zoom } as CSSProperties}>
      <Sidebar />
      <Boundary key={session?.key}>{session && <DocumentPage session={session} hidden={page !== "text"} />}</Boundary>
      <Boundary key={page}>{PAGES[page]}</Boundary>
      <FolderDialog />
      <DamageDialog />
      <Shortcuts />
    </div>
  );
}

export function App(): ReactNode {
  const scheme = useApp(({ settings }) => settings?.theme);
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={variables}
      defaultColorScheme="auto"
      forceColorScheme={scheme === "auto" ? undefined : scheme}
    >
      <Notifications position="bottom-center" />
      {scheme ? (
        <Window />
      ) : (
        <Center h="100vh">
          <Loader role="status" aria-label="Starting" />
        </Center>
      )}
    </MantineProvider>
  );
}
