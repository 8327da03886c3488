import { Alert, Tabs, VisuallyHidden } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Editor } from "./editor/editor.tsx";
import { LevelPanel } from "./level/panel.tsx";
import { PackDialog } from "./pack/dialog.tsx";
import { Simplifying } from "./progress.tsx";
import { type Session, type SessionState, useSession } from "./state/session.ts";
import { Toolbar } from "./toolbar.tsx";
import { Version } from "./version/version.tsx";

function Notices({ session }: { session: Session }): ReactNode {
  const { title, saveError, notices } = useSession(session, "title", "saveError", "notices");
  useDocumentTitle(`${title} – Rungs`);
  return (
    <>
      <VisuallyHidden component="h1">{title}</VisuallyHidden>
      {saveError && (
        <Alert color="red" radius={0} flex="none" title="Your latest changes are not saved">
          {saveError} Your text is still here, and Rungs keeps trying to save it.
        </Alert>
      )}
      {notices.length > 0 && (
        <Alert
          radius={0}
          p="xs"
          flex="none"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => session.configure({ notices: [] })}
        >
          {notices.join(" ")}
        </Alert>
      )}
    </>
  );
}

/** The open document: its original or one of its versions. */
export function DocumentPage({ session, hidden }: { session: Session; hidden: boolean }): ReactNode {
  const { tab } = useSession(session, "tab");
  const side =
    tab === "original" ? <LevelPanel session={session} /> : <Version key={tab} session={session} target={tab} />;
  return (
    <Tabs
      component="main"
      className="document"
      hidden={hidden}
      variant="pills"
      value={tab}
      onChange={(next) => session.show(next as SessionState["tab"])}
    >
      {!hidden && <Toolbar session={session} />}
      <Notices session={session} />
      <Simplifying className="strip" documentId={session.id} />
      <Tabs.Panel className="body" value={tab}>
        <Editor session={session} hidden={hidden || tab !== "original"} />
        {!hidden && side}
      </Tabs.Panel>
      {!hidden && <PackDialog session={session} />}
    </Tabs>
  );
}
