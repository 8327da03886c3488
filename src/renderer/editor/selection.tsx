import { Button, Group, Paper, Text } from "@mantine/core";
import { IconLock, IconLockOpen } from "@tabler/icons-react";
import { type Editor, useEditorState } from "@tiptap/react";
import type { ReactNode } from "react";
import { useCommand } from "../commands.tsx";
import { useBusy } from "../state/jobs.ts";
import type { Session } from "../state/session.ts";
import { selectedPlaces } from "./places.ts";

/** Rewrites the sentences that the selection or the cursor touches. */
export const simplifySelection = (session: Session, editor: Editor): Promise<boolean> =>
  session.simplify({ target: session.store.getState().target, only: selectedPlaces(editor) });

/** What can be done with selected or locked words. */
export function SelectionBar({ editor, session }: { editor: Editor; session: Session }): ReactNode {
  const busy = useBusy();
  const { selected, locked } = useEditorState({
    editor,
    selector: () => ({ selected: !editor.state.selection.empty, locked: editor.isActive("locked") }),
  });
  const toggle = (): boolean => editor.chain().focus().toggleMark("locked", {}, { extendEmptyMarkRange: true }).run();
  useCommand("lock", (selected || locked) && toggle);
  if (!selected && !locked) return null;
  return (
    <Paper className="reason" withBorder shadow="md" p="xs" role="group" aria-label="Selection">
      <Group gap="xs">
        <Text size="sm" flex={1} pl={4}>
          {locked ? "Rungs never rewrites these words." : "Selected words"}
        </Text>
        {!locked && (
          <Button size="xs" variant="light" disabled={busy} onClick={() => simplifySelection(session, editor)}>
            Simplify these sentences
          </Button>
        )}
        <Button
          size="xs"
          variant="default"
          leftSection={locked ? <IconLockOpen size={14} /> : <IconLock size={14} />}
          onClick={toggle}
        >
          {locked ? "Unlock" : "Lock"}
        </Button>
      </Group>
    </Paper>
  );
}
