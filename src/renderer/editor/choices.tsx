import { Button, Group, Text } from "@mantine/core";
import type { Editor } from "@tiptap/react";
import { type ReactNode, useEffect, useState } from "react";
import type { Choice } from "../../core/phrases/choice.ts";
import { engine } from "../engine.ts";
import type { Marked } from "./marks.ts";

/** Plainer words for a highlight, which starts at `from` in the editor. */
export function Choices({ editor, marked, from }: { editor: Editor; marked: Marked; from: number }): ReactNode {
  const { sentence, highlight } = marked;
  const { start, end } = marked.word ?? highlight;
  const [found, setFound] = useState<{ key: string; choices: Choice[] }>();
  const key = `${start} ${sentence}`;
  useEffect(() => {
    engine.choices({ sentence, start, end }).then((choices) => setFound({ key, choices }));
  }, [key, sentence, start, end]);
  function replace(choice: Choice): void {
    const at = from - highlight.start;
    const { doc, tr } = editor.state;
    // The highlight can lag behind the typing.
    if (doc.textBetween(at + choice.start, at + choice.end) === sentence.slice(choice.start, choice.end))
      editor.view.dispatch(tr.insertText(choice.text, at + choice.start, at + choice.end));
    editor.commands.focus();
  }
  if (found?.key !== key || !found.choices.length) return null;
  return (
    <Group gap="xs" mt="xs">
      <Text size="sm">Replace with</Text>
      {found.choices.map((choice) => (
        <Button key={choice.label} size="xs" variant="light" onClick={() => replace(choice)}>
          {choice.label}
        </Button>
      ))}
    </Group>
  );
}
