import { ActionIcon, Button, CloseButton, Group, Paper, Text, TextInput } from "@mantine/core";
import { IconChevronDown, IconChevronUp } from "@tabler/icons-react";
import type { Command } from "@tiptap/pm/state";
import { type Editor, useEditorState } from "@tiptap/react";
import { findNext, findPrev, getMatchHighlights, SearchQuery, setSearchState } from "prosemirror-search";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useCommand } from "../commands.tsx";
import { show } from "../state/app.ts";
import type { Session } from "../state/session.ts";

export function Find({ editor, session }: { editor: Editor; session: Session }): ReactNode {
  const [opened, setOpened] = useState(false);
  const [[search, replace], setWords] = useState(["", ""]);
  const field = useRef<HTMLInputElement>(null);
  const count = useEditorState({
    editor,
    selector: () => (opened ? getMatchHighlights(editor.state).find().length : 0),
  });
  useCommand("find", () => {
    // Drawn at once, so that the next key goes into the field and not into the text.
    flushSync(() => {
      show("text");
      session.show("original");
      setOpened(true);
    });
    field.current?.focus();
    field.current?.select();
  });
  useEffect(() => {
    const query = new SearchQuery({ search: opened ? search : "", literal: true });
    if (!editor.isDestroyed) editor.view.dispatch(setSearchState(editor.state.tr, query));
  }, [editor, opened, search]);
  if (!opened) return null;

  function run(command: Command): void {
    command(editor.state, editor.view.dispatch);
    editor.view.dom.querySelector(".ProseMirror-active-search-match")?.scrollIntoView({ block: "center" });
  }
  // The library's own commands would read "$5" as a pattern.
  function replaceIn({ from = 0, to = Infinity } = {}): void {
    const { tr } = editor.state;
    const matches = getMatchHighlights(editor.state)
      .find()
      .sort((a, b) => b.from - a.from);
    for (const match of matches) if (match.from >= from && match.to <= to) tr.insertText(replace, match.from, match.to);
    editor.view.dispatch(tr);
    run(findNext);
  }
  function close(): void {
    setOpened(false);
    editor.view.focus();
  }
  return (
    <Paper
      className="find"
      withBorder
      shadow="sm"
      p={8}
      role="search"
      onKeyDown={(event) => event.key === "Escape" && close()}
    >
      <Group gap={6} wrap="nowrap">
        <TextInput
          ref={field}
          size="xs"
          flex={1}
          aria-label="Find"
          placeholder="Find"
          value={search}
          onChange={(event) => setWords([event.currentTarget.value, replace])}
          onKeyDown={(event) => event.key === "Enter" && run(event.shiftKey ? findPrev : findNext)}
        />
        <Text size="xs" role="status" miw={52}>
          {search && `${count} found`}
        </Text>
        <ActionIcon variant="default" aria-label="Previous match" onClick={() => run(findPrev)}>
          <IconChevronUp size={16} />
        </ActionIcon>
        <ActionIcon variant="default" aria-label="Next match" onClick={() => run(findNext)}>
          <IconChevronDown size={16} />
        </ActionIcon>
        <TextInput
          size="xs"
          flex={1}
          aria-label="Replace with"
          placeholder="Replace with"
          value={replace}
          onChange={(event) => setWords([search, event.currentTarget.value])}
        />
        <Button size="xs" variant="default" disabled={!count} onClick={() => replaceIn(editor.state.selection)}>
          Replace
        </Button>
        <Button size="xs" variant="default" disabled={!count} onClick={() => replaceIn()}>
          All
        </Button>
        <CloseButton aria-label="Close" onClick={close} />
      </Group>
    </Paper>
  );
}
