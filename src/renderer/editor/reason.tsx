import { Button, Group, Paper, Text } from "@mantine/core";
import { type Editor, useEditorState } from "@tiptap/react";
import type { ReactNode } from "react";
import { changeSettings, useApp } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { Choices } from "./choices.tsx";
import { type Marked, marksKey } from "./marks.ts";

/** Why the highlight under the cursor is hard. It sits below the text, so it covers nothing and works from the keyboard. */
export function Reason({ editor, session }: { editor: Editor; session: Session }): ReactNode {
  const place = useEditorState({
    editor,
    selector({ editor: { state } }): { from: number; marked: Marked } | undefined {
      const found = marksKey
        .getState(state)
        ?.find(state.selection.head, state.selection.head, (spec) => spec.highlight);
      const shortest = found?.sort((a, b) => a.to - a.from - (b.to - b.from))[0];
      return shortest && { from: shortest.from, marked: shortest.spec };
    },
  });
  if (!place) return null;
  const { highlight, word } = place.marked;
  const know = (lemma: string) => changeSettings({ known: [...(useApp.getState().settings?.known ?? []), lemma] });
  const keep = (term: string) => session.configure({ keep: [...session.store.getState().keep, term] });
  return (
    <Paper className="reason" withBorder shadow="md" p="sm" role="status">
      <Group justify="space-between" gap="xs">
        <Text size="sm">
          {highlight.message} {highlight.strong && "It is one of the hardest parts of this sentence."}
        </Text>
        {word && (
          <Group gap="xs">
            <Button size="xs" variant="default" onClick={() => know(word.lemma)}>
              My class knows it
            </Button>
            <Button size="xs" variant="default" onClick={() => keep(word.text)}>
              Keep this word
            </Button>
          </Group>
        )}
      </Group>
      {(word || highlight.reason === "idiom") && <Choices editor={editor} {...place} />}
    </Paper>
  );
}
