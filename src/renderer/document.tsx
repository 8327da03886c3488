import { Alert } from "@mantine/core";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { targetLabel } from "../core/levels/target.ts";
import { Editor } from "./editor/editor.tsx";
import { LevelPanel } from "./level/panel.tsx";
import { JobProgress } from "./progress.tsx";
import { useApp } from "./state/app.ts";
import type { Session } from "./state/session.ts";
import { Toolbar } from "./toolbar.tsx";
import { Version } from "./version/version.tsx";

function Simplifying({ session }: { session: Session }): ReactNode {
  const job = useApp(({ jobs }) => jobs.find(({ about }) => about.kind === "simplify"));
  if (job?.about.kind !== "simplify") return null;
  const what = `Simplifying ${job.about.documentId === session.id ? "" : "another text "}to ${targetLabel(job.about.target)}`;
  return (
    <div className="strip">
      <JobProgress
        job={job}
        label={job.total ? `${what}: paragraph ${Math.min(job.done + 1, job.total)} of ${job.total}` : what}
      />
    </div>
  );
}

/** The open document: its original or one of its versions. */
export function DocumentPage({ session, hidden }: { session: Session; hidden: boolean }): ReactNode {
  const tab = useStore(session.store, (state) => state.tab);
  const saveError = useStore(session.store, (state) => state.saveError);
  return (
    <main className="document" hidden={hidden}>
      <Toolbar session={session} />
      {saveError && (
        <Alert color="red" radius={0} title="Your latest changes are not saved">
          {saveError} Your text is still here, and Rungs keeps trying to save it.
        </Alert>
      )}
      <Simplifying session={session} />
      <div className="body">
        <Editor session={session} hidden={hidden || tab !== "original"} />
        {tab === "original" ? <LevelPanel session={session} /> : <Version key={tab} session={session} target={tab} />}
      </div>
    </main>
  );
}
