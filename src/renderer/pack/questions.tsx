import { ActionIcon, Button, Group, Paper, Select, Stack, Text } from "@mantine/core";
import { IconAlertTriangle, IconTrash } from "@tabler/icons-react";
import { type ReactNode, useMemo, useReducer, useRef } from "react";
import { blocksOf } from "../../core/document/block.ts";
import { targetLabel } from "../../core/levels/target.ts";
import type { Question, TiedQuestion } from "../../core/questions/question.ts";
import { wordsIn } from "../../core/simplify/option.ts";
import { sentencesOf } from "../../core/text/sentence.ts";
import { engine } from "../engine.ts";
import { JobProgress } from "../progress.tsx";
import { SavedInput } from "../saved-input.tsx";
import { hasModel, useApp } from "../state/app.ts";
import { useRunning } from "../state/jobs.ts";
import { type Session, useSession } from "../state/session.ts";
import { useAnswer } from "../use-answer.ts";

interface Props {
  documentId: string;
  question: TiedQuestion;
  number: number;
  onChange(): void;
}

function Entry({ documentId, question, number, onChange }: Props): ReactNode {
  const latest = useRef<Question | undefined>(question);
  async function save(changes: Partial<Question>): Promise<void> {
    if (!latest.current) return;
    latest.current = { ...latest.current, ...changes };
    await engine.saveQuestion({ documentId, ...latest.current }).then(onChange);
  }
  function remove(): void {
    latest.current = undefined;
    engine.deleteQuestion({ documentId, id: question.id }).then(onChange);
  }
  return (
    <Paper withBorder p="xs" role="group" aria-label={`Question ${number}`}>
      <Group gap="xs" wrap="nowrap" mb={6}>
        <Text size="sm" fw={600}>
          {number}.
        </Text>
        <SavedInput
          size="xs"
          flex={3}
          aria-label="Question"
          placeholder="Question"
          defaultValue={question.question}
          onSave={(words) => save({ question: words })}
        />
        <SavedInput
          size="xs"
          flex={2}
          aria-label="Answer"
          placeholder="Answer"
          defaultValue={question.answer}
          onSave={(answer) => save({ answer })}
        />
        <ActionIcon variant="subtle" color="gray" aria-label="Delete the question" onClick={remove}>
          <IconTrash size={16} />
        </ActionIcon>
      </Group>
      {question.ties.map(({ target, sentence, answers }) => (
        <Text key={target} size="xs" className={answers ? "quiet" : "flag"}>
          {!answers && <IconAlertTriangle size={12} />}{" "}
          <b>
            {target ? targetLabel(target) : "Original"}
            {answers ? "" : " may no longer answer this"}:{" "}
          </b>
          {wordsIn(sentence) || "The sentence is gone."}
        </Text>
      ))}
    </Paper>
  );
}

export function Questions({ session }: { session: Session }): ReactNode {
  const [{ doc }, canWrite, documentId] = [useSession(session, "doc"), useApp(hasModel), session.id];
  const job = useRunning((about) => about.kind === "questions" && about.documentId === documentId);
  const [changes, changed] = useReducer((count: number) => count + 1, 0);
  const questions = useAnswer(() => engine.listQuestions(documentId), [documentId, changes, !job]);
  const sentences = useMemo(
    () =>
      blocksOf(doc).flatMap(({ id, kind, text }) =>
        (kind === "heading" ? [] : sentencesOf(text)).map((sentence) => ({ blockId: id, sentence })),
      ),
    [doc],
  );
  const add = (index: string | null) =>
    engine
      .saveQuestion({ documentId, id: crypto.randomUUID(), ...sentences[Number(index)], question: "", answer: "" })
      .then(changed);
  return (
    <Stack gap="xs">
      <Group gap="xs" wrap="nowrap">
        <Select
          size="xs"
          flex={1}
          searchable
          limit={60}
          aria-label="Add your own question"
          placeholder="Add your own: choose the sentence that answers it"
          data={sentences.map(({ sentence }, i) => ({ value: String(i), label: wordsIn(sentence) }))}
          value={null}
          onChange={add}
        />
        <Button
          size="xs"
          variant="light"
          disabled={!canWrite || !!job}
          onClick={() => engine.writeQuestions(documentId)}
        >
          Write questions for me
        </Button>
      </Group>
      {job && <JobProgress job={job} label="Writing questions" />}
      {questions?.length === 0 && !job && (
        <Text size="sm" className="quiet">
          Questions go on every handout, and their answers on the teacher’s sheet.{" "}
          {!canWrite && "To have Rungs write them, get a model on the Models page."}
        </Text>
      )}
      {questions?.map((question, i) => (
        <Entry key={question.id} documentId={documentId} question={question} number={i + 1} onChange={changed} />
      ))}
    </Stack>
  );
}
