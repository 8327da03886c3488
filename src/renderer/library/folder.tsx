import { Button, Group, Modal, Progress, Stack, Table, Text } from "@mantine/core";
import { type ReactNode, useRef, useState } from "react";
import { isDocumentIn } from "../../core/document/kind.ts";
import type { DocumentSummary } from "../../core/library.ts";
import { messageOf } from "../../core/problem.ts";
import { plural } from "../../core/units.ts";
import { useCommand } from "../commands.tsx";
import { engine } from "../engine.ts";
import { chooseFiles, upload } from "../files.ts";
import { libraryChanged, show } from "../state/app.ts";
import { levelLabel } from "./entry.tsx";
import { type Failure, saveReport } from "./report.ts";

interface Run {
  total: number;
  graded: (DocumentSummary & { name: string })[];
  failures: Failure[];
}

/** Adds a folder's documents to the library and grades each. One that cannot be read does not stop the rest. */
export function FolderDialog(): ReactNode {
  const [run, setRun] = useState<Run>();
  const going = useRef<File[]>(null);

  useCommand("folder", async () => {
    const chosen = await chooseFiles({ webkitdirectory: true });
    if (!chosen.length) return;
    const pathOf = (file: File): string => file.webkitRelativePath.replace(/^[^/]*\//, "");
    const files = chosen
      .filter((file) => isDocumentIn(pathOf(file)))
      .sort((a, b) => pathOf(a).localeCompare(pathOf(b), "en", { numeric: true }));
    const now: Run = { total: files.length, graded: [], failures: [] };
    going.current = files;
    setRun({ ...now });
    for (const file of files) {
      const name = pathOf(file);
      await upload(file, name)
        .then(engine.importDocument)
        .then(engine.gradeDocument)
        .then(
          (summary) => now.graded.push({ ...summary, name }),
          (error) => now.failures.push({ name, error: messageOf(error) }),
        );
      if (going.current !== files) break;
      setRun({ ...now });
    }
    await libraryChanged();
  });
  function close(): void {
    going.current = null;
    setRun(undefined);
    show("library");
  }

  const { total = 0, graded = [], failures = [] } = run ?? {};
  const done = graded.length + failures.length;
  const rows = [
    ...failures.map(({ name, error }) => [name, error]),
    ...graded.map((one) => [one.name, levelLabel(one)]),
  ];
  return (
    <Modal opened={!!run} onClose={close} closeOnClickOutside={false} title="Grade a folder" size={680}>
      <Stack>
        <Text size="sm" role="status">
          {done < total
            ? `Grading file ${done + 1} of ${total}…`
            : total
              ? `${plural(graded.length, "text")} added to the library.${failures.length ? ` ${plural(failures.length, "file")} could not be read.` : ""}`
              : "This folder has no document that Rungs can open."}
        </Text>
        {done < total && <Progress animated value={(100 * done) / total} aria-label="Progress" />}
        {done > 0 && (
          <Table.ScrollContainer minWidth={0} maxHeight={340} type="native" tabIndex={0}>
            <Table stickyHeader layout="fixed" data={{ head: ["File", "Level"], body: rows }} />
          </Table.ScrollContainer>
        )}
        <Group justify="flex-end" gap="xs">
          {(["pdf", "csv"] as const).map((format) => (
            <Button
              key={format}
              variant="default"
              disabled={done < total || !total}
              onClick={() =>
                saveReport(
                  graded.map(({ id }) => id),
                  failures,
                  format,
                )
              }
            >
              Report as {format.toUpperCase()}
            </Button>
          ))}
          <Button onClick={close}>{done < total ? "Stop" : "Done"}</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
