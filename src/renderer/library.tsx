import { ActionIcon, Button, FileButton, Group, Modal, NavLink, Stack, Text } from "@mantine/core";
import { IconCpu, IconFolderOpen, IconPlus, IconTrash } from "@tabler/icons-react";
import { type ReactNode, useRef, useState } from "react";
import type { DocumentSummary } from "../core/api.ts";
import icon from "./icon.svg";
import { deleteDocument, importFiles, newDocument, openDocument, useApp } from "./state/app.ts";

/** The side bar: the user's texts, and the way to the models. */
export function Library(): ReactNode {
  const documents = useApp((state) => state.documents);
  const shown = useApp(({ page, session }) => (page === "text" ? session?.id : page));
  const model = useApp(({ models, settings }) =>
    settings?.useServer
      ? "Your server"
      : models
          .filter(({ selected }) => selected)
          .map(({ name }) => name)
          .join(", "),
  );
  const [doomed, setDoomed] = useState<DocumentSummary>();
  const reset = useRef<() => void>(null);
  return (
    <nav className="library" aria-label="Library">
      <Group gap="xs" px={4}>
        <img src={icon} alt="" width={26} />
        <Text fw={700} size="lg">
          Rungs
        </Text>
      </Group>
      <Group grow gap="xs">
        <Button size="xs" variant="default" leftSection={<IconPlus size={14} />} onClick={newDocument}>
          New
        </Button>
        <FileButton
          multiple
          resetRef={reset}
          accept=".txt,.md,.markdown"
          onChange={(files) => importFiles(files).finally(() => reset.current?.())}
        >
          {(props) => (
            <Button {...props} size="xs" variant="default" leftSection={<IconFolderOpen size={14} />}>
              Open
            </Button>
          )}
        </FileButton>
      </Group>
      <Stack gap={2} className="texts">
        {documents.map((document) => (
          <Group key={document.id} gap={0} wrap="nowrap" className="entry">
            <NavLink
              component="button"
              label={document.title}
              active={document.id === shown}
              onClick={() => openDocument(document.id)}
            />
            <ActionIcon
              variant="subtle"
              color="gray"
              aria-label={`Delete ${document.title}`}
              onClick={() => setDoomed(document)}
            >
              <IconTrash size={15} />
            </ActionIcon>
          </Group>
        ))}
      </Stack>
      <NavLink
        component="button"
        label="Models"
        description={model || "Built-in rewriter only"}
        leftSection={<IconCpu size={18} />}
        active={shown === "models"}
        onClick={() => useApp.setState({ page: "models" })}
      />
      <Modal
        opened={!!doomed}
        onClose={() => setDoomed(undefined)}
        title="Delete this text for good?"
        closeButtonProps={{ "aria-label": "Close" }}
      >
        <Text size="sm">
          “{doomed?.title}” and all its versions will be removed from Rungs. The file that you opened it from is not
          touched.
        </Text>
        <Group justify="flex-end" mt="md">
          <Button variant="default" data-autofocus onClick={() => setDoomed(undefined)}>
            Keep it
          </Button>
          <Button color="red" onClick={() => doomed && deleteDocument(doomed.id).finally(() => setDoomed(undefined))}>
            Delete
          </Button>
        </Group>
      </Modal>
    </nav>
  );
}
