import { Button, Group, Progress, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Job } from "../core/api.ts";
import { targetLabel } from "../core/levels/target.ts";
import { timeLeftLabel } from "../core/units.ts";
import { engine } from "./engine.ts";
import { useSimplifying } from "./state/jobs.ts";

export function JobProgress({ job, label }: { job: Job; label: string }): ReactNode {
  return (
    <Group gap="sm" wrap="nowrap" role="status">
      <Text size="sm" style={{ whiteSpace: "nowrap" }}>
        {label}
        {job.secondsLeft ? `, ${timeLeftLabel(job.secondsLeft)}` : ""}
      </Text>
      <Progress
        flex={1}
        miw={80}
        animated
        value={job.total ? Math.max(4, (100 * job.done) / job.total) : 4}
        aria-label="Progress"
      />
      <Button size="xs" variant="default" onClick={() => engine.cancelJob(job.id)}>
        Cancel
      </Button>
    </Group>
  );
}

/** Shown while a text is being simplified. */
export function Simplifying({ documentId, className }: { documentId: string; className?: string }): ReactNode {
  const job = useSimplifying();
  if (job?.about.kind !== "simplify") return null;
  const what = `Simplifying ${job.about.documentId === documentId ? "" : "another text "}to ${targetLabel(job.about.target)}`;
  return (
    <div className={className}>
      <JobProgress
        job={job}
        label={job.total ? `${what}: paragraph ${Math.min(job.done + 1, job.total)} of ${job.total}` : what}
      />
    </div>
  );
}
