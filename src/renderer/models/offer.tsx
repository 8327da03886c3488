import { Badge, Button, Group, Paper, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { CatalogueModel } from "../../core/api.ts";
import { sizeLabel } from "../../core/units.ts";
import { engine } from "../engine.ts";
import { JobProgress } from "../progress.tsx";
import { useApp } from "../state/app.ts";
import { useRunning } from "../state/jobs.ts";

/** A model that can be downloaded. */
export function Offer({ model }: { model: CatalogueModel }): ReactNode {
  const job = useRunning((about) => about.kind === "download" && about.model === model.name);
  const installed = useApp(({ models }) => models.some(({ name, problem }) => name === model.name && !problem));
  const checking = job && job.total > 0 && job.done >= job.total;
  return (
    <Paper withBorder p="md">
      <Stack gap="xs">
        <Group justify="space-between">
          <div>
            <Group gap="xs">
              <Text fw={600}>{model.title}</Text>
              {model.recommended && (
                <Badge variant="light" tt="none">
                  Recommended for this computer
                </Badge>
              )}
            </Group>
            <Text size="sm" className="quiet">
              About {sizeLabel(model.aboutBytes)}. Licence: {model.licence}. Needs {model.needs}.
            </Text>
          </div>
          {!job && (
            <Button
              variant={model.recommended ? "filled" : "default"}
              disabled={installed}
              onClick={() => engine.downloadModel(model.name)}
            >
              {installed ? "Installed" : "Download"}
            </Button>
          )}
        </Group>
        {job && (
          <JobProgress
            job={job}
            label={
              checking
                ? "Checking the file"
                : job.total
                  ? `${sizeLabel(job.done)} of ${sizeLabel(job.total)}`
                  : "Starting"
            }
          />
        )}
      </Stack>
    </Paper>
  );
}
