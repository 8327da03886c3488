import { Button, Group, Progress, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Job } from "../core/api.ts";
import { timeLeftLabel } from "../core/units.ts";
import { engine } from "./engine.ts";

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
