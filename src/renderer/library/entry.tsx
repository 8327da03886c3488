import { ActionIcon, Anchor, Button, Group, Menu, Table, Text, TextInput } from "@mantine/core";
import { IconDots } from "@tabler/icons-react";
import { memo, type ReactNode, useState } from "react";
import { gradeLabel } from "../../core/levels/scale.ts";
import type { DocumentSummary } from "../../core/library.ts";
import { dateLabel } from "../../core/units.ts";
import { engine } from "../engine.ts";
import { libraryChanged, openDocument, trashDocument, useApp } from "../state/app.ts";

export const levelLabel = ({ graded }: DocumentSummary): string =>
  graded
    ? graded.level
      ? `${graded.level.cefr}, ${gradeLabel(graded.level.grade).toLowerCase()}`
      : "No level"
    : "Not graded yet";

export async function deleteForGood(ids: string[], what: string): Promise<void> {
  if (confirm(`Delete ${what} for good, with all versions? Files that you opened are not touched.`))
    await engine.deleteDocuments(ids).then(libraryChanged);
}

/** One line of the library. */
export const Entry = memo(function Entry({
  document,
  trashed,
}: {
  document: DocumentSummary;
  trashed: boolean;
}): ReactNode {
  const { id, title, excerpt, graded, updatedAt } = document;
  const [renaming, setRenaming] = useState(false);
  async function rename(name: string): Promise<void> {
    setRenaming(false);
    if (name === title) return;
    await engine.renameDocument({ id, name });
    const { session } = useApp.getState();
    if (session?.id === id && name.trim()) session.store.setState({ title: name.trim() });
    await libraryChanged();
  }
  const name = trashed ? (
    title
  ) : (
    <Anchor component="button" size="sm" fw={600} ta="left" onClick={() => openDocument(id)}>
      {title}
    </Anchor>
  );
  return (
    <Table.Tr>
      <Table.Td>
        {renaming ? (
          <TextInput
            size="xs"
            aria-label="Name"
            autoFocus
            defaultValue={title}
            onFocus={(event) => event.currentTarget.select()}
            onBlur={(event) => rename(event.currentTarget.value)}
            onKeyDown={({ key, currentTarget }) => {
              if (key === "Escape") currentTarget.value = title;
              if (key === "Enter" || key === "Escape") currentTarget.blur();
            }}
          />
        ) : (
          name
        )}
        {excerpt && (
          <Text size="xs" className="quiet" lineClamp={1}>
            {excerpt}
          </Text>
        )}
      </Table.Td>
      <Table.Td>{levelLabel(document)}</Table.Td>
      <Table.Td ta="right">{graded?.words.toLocaleString("en")}</Table.Td>
      <Table.Td className="quiet">{dateLabel(updatedAt)}</Table.Td>
      <Table.Td ta="right">
        {trashed ? (
          <Group gap={4} wrap="nowrap" justify="flex-end">
            <Button size="compact-xs" variant="default" onClick={() => trashDocument(id, false)}>
              Restore
            </Button>
            <Button size="compact-xs" variant="default" onClick={() => deleteForGood([id], `“${title}”`)}>
              Delete
            </Button>
          </Group>
        ) : (
          <Menu position="bottom-end" returnFocus={!renaming}>
            <Menu.Target>
              <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${title}`}>
                <IconDots size={16} />
              </ActionIcon>
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Item onClick={() => setRenaming(true)}>Rename</Menu.Item>
              <Menu.Item onClick={() => engine.duplicateDocument(id).then(libraryChanged)}>Duplicate</Menu.Item>
              <Menu.Item onClick={() => trashDocument(id, true)}>Move to the trash</Menu.Item>
            </Menu.Dropdown>
          </Menu>
        )}
      </Table.Td>
    </Table.Tr>
  );
});
