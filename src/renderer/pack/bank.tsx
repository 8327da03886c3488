import { Badge, Group, SegmentedControl, Skeleton, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { BankEntry } from "../../core/api.ts";
import type { Target } from "../../core/levels/target.ts";
import { engine } from "../engine.ts";
import { SavedInput } from "../saved-input.tsx";
import { type Session, useSession } from "../state/session.ts";
import { targetItems } from "../targets.ts";
import { useAnswer } from "../use-answer.ts";

function Entry({ documentId, entry }: { documentId: string; entry: BankEntry }): ReactNode {
  const [sure, setSure] = useState(entry.sure);
  const define = (definition: string) =>
    engine.define({ documentId, word: entry.word, definition }).then(() => setSure(true));
  return (
    <Group gap="xs" wrap="nowrap">
      <Text size="sm" fw={600} w={140} truncate>
        {entry.word}
      </Text>
      <SavedInput
        size="xs"
        flex={1}
        aria-label={`Definition of ${entry.word}`}
        placeholder="Left out"
        defaultValue={entry.definition}
        onSave={define}
      />
      {!sure && (
        <Badge
          component="button"
          variant="light"
          color="orange"
          tt="none"
          style={{ cursor: "pointer" }}
          onClick={() => define(entry.definition)}
        >
          Right sense? Confirm
        </Badge>
      )}
    </Group>
  );
}

function Entries({ documentId, target }: { documentId: string; target: Target | null }): ReactNode {
  const bank = useAnswer(() => engine.wordBank({ documentId, target }), [documentId, target]);
  if (!bank) return <Skeleton height={200} />;
  if (!bank.length) return <Text size="sm">No word is hard at this level.</Text>;
  return bank.map((entry) => <Entry key={entry.word} documentId={documentId} entry={entry} />);
}

export function WordBank({ session }: { session: Session }): ReactNode {
  const { versions, tab } = useSession(session, "versions", "tab");
  const [shown, setShown] = useState<string>(tab);
  const items = [{ value: "original", label: "Original" }, ...targetItems(versions.map(({ target }) => target))];
  return (
    <Stack gap={6}>
      <Group justify="space-between" mb={4}>
        <Text size="sm" className="quiet">
          Change any definition, or empty it to leave the word out.
        </Text>
        {versions.length > 0 && (
          <SegmentedControl size="xs" aria-label="Version" data={items} value={shown} onChange={setShown} />
        )}
      </Group>
      <Entries key={shown} documentId={session.id} target={shown === "original" ? null : (shown as Target)} />
    </Stack>
  );
}
