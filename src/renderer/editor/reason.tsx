import { Button, Group, Paper, Stack, Text } from "@mantine/core";
import { type Editor, useEditorState } from "@tiptap/react";
import type { ReactNode } from "react";
import type { Marked } from "../../core/phrases/marked.ts";
import type { Edit } from "../../core/text/diff.ts";
import { sliceOf } from "../../core/text/span.ts";
import { engine } from "../engine.ts";
import { changeGroup, useGroup } from "../state/app.ts";
import { useBusy } from "../state/jobs.ts";
import type { Session } from "../state/session.ts";
import { useAnswer } from "../use-answer.ts";
import { marksKey, typingKey } from "./marks.ts";
import { simplifySelection } from "./selection.tsx";

interface Props {
  editor: Editor;
  session: Session;
}

/** `from` is where the highlight starts in the editor. */
function Card({ editor, session, marked, from }: Props & { marked: Marked; from: number }): ReactNode {
  const { sentence, highlight, word, key } = marked;
  const { start, end } = word ?? highlight;
  const [text, isPhrase] = [sliceOf(sentence, { start, end }), !!word || highlight.reason === "idiom"];
  const [busy, known] = [useBusy(), useGroup("known")];
  const meaning = useAnswer(() => (isPhrase ? engine.lookUp({ word: text, sentence }) : undefined), []);
  const choices = useAnswer(() => (isPhrase ? engine.choices({ sentence, start, end }) : undefined), []);

  function make(edit: Edit): void {
    const [at, { doc, tr }] = [from - highlight.start, editor.state];
    // The highlight can lag behind the typing.
    if (doc.textBetween(at + start, at + end) === text)
      editor.view.dispatch(tr.insertText(edit.text, at + edit.start, at + edit.end));
  }
  const dismiss = () => session.configure({ dismissed: [...session.store.getState().dismissed, key] });
  function explain(): void {
    make({ start: end, end, text: ` (${meaning?.definition})` });
    dismiss();
  }
  const action = (label: string, act: () => unknown, variant = "default"): ReactNode => (
    <Button
      key={label}
      size="compact-sm"
      fz="xs"
      variant={variant}
      onClick={() => {
        editor.view.focus();
        act();
      }}
    >
      {label}
    </Button>
  );

  return (
    <Paper className="reason" withBorder shadow="md" p="sm" role="group" aria-label="Hard phrase">
      <Stack gap={8}>
        <Text size="sm" role="status">
          {highlight.message} {highlight.strong && "It is one of the hardest parts of this sentence. "}
          {meaning && (
            <>
              {meaning.sure ? "It means" : "It may mean"} <b>{meaning.definition}</b>.
            </>
          )}
        </Text>
        {!!choices?.length && (
          <Group gap={6}>
            <Text size="sm">Replace with</Text>
            {choices.map((choice) => action(choice.label, () => make(choice), "light"))}
          </Group>
        )}
        <Group gap={6}>
          {meaning && action("Explain in brackets", explain)}
          {isPhrase &&
            action("Keep this word", () => session.configure({ keep: [...session.store.getState().keep, text] }))}
          {isPhrase && action("My class knows it", () => changeGroup({ known: [...known, word?.lemma ?? key] }))}
          {!busy && action("Simplify the sentence", () => simplifySelection(session, editor))}
          {action("Dismiss", dismiss)}
        </Group>
      </Stack>
    </Paper>
  );
}

/** Why the highlight under the cursor is hard. It sits below the text, so it covers nothing and works from the keyboard. */
export function Reason({ editor, session }: Props): ReactNode {
  const place = useEditorState({
    editor,
    selector({ editor: { state } }): { from: number; marked: Marked } | undefined {
      const { head, empty } = state.selection;
      const found =
        empty && !typingKey.getState(state) && !editor.isActive("locked")
          ? marksKey.getState(state)?.find(head, head, (spec) => spec.highlight)
          : [];
      const shortest = found?.sort((a, b) => a.to - a.from - (b.to - b.from))[0];
      return shortest && { from: shortest.from, marked: shortest.spec };
    },
  });
  return (
    place && (
      <Card
        key={`${place.marked.key} ${place.marked.word?.start ?? place.from} ${place.marked.sentence}`}
        editor={editor}
        session={session}
        {...place}
      />
    )
  );
}
