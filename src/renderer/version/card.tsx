import { Alert, Badge, Button, Group, Paper, Text } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";
import { memo, type ReactNode } from "react";
import { gradeLabel } from "../../core/levels/scale.ts";
import type { Suggestion } from "../../core/simplify/suggestion.ts";
import { plural } from "../../core/units.ts";
import type { Session } from "../state/session.ts";
import { Difference } from "./difference.tsx";

interface Props {
  session: Session;
  suggestion: Suggestion;
  /** The block's text now. */
  text: string;
  busy: boolean;
}

function Actions({ session, suggestion, text, busy }: Props): ReactNode {
  const { source, output, decision, target, blockId } = suggestion;
  const again = (
    <Button size="xs" variant="subtle" disabled={busy} onClick={() => session.simplify(target, blockId)}>
      Try again
    </Button>
  );
  if (source !== text || source === output) return again;
  if (decision !== "pending")
    return (
      <>
        <Text size="sm" fw={600}>
          {decision === "accepted" ? "Accepted" : "Rejected"}
        </Text>
        <Button size="xs" variant="default" onClick={() => session.decide([suggestion], "pending")}>
          Undo
        </Button>
      </>
    );
  return (
    <>
      {again}
      <Button
        size="xs"
        variant="default"
        leftSection={<IconX size={14} />}
        onClick={() => session.decide([suggestion], "rejected")}
      >
        Reject
      </Button>
      <Button
        size="xs"
        variant="light"
        leftSection={<IconCheck size={14} />}
        onClick={() => session.decide([suggestion], "accepted")}
      >
        Accept
      </Button>
    </>
  );
}

/** One suggestion, with its measured level and what the user can do about it. */
export const Card = memo(function Card(props: Props): ReactNode {
  const { source, output, decision, target, cefr, grade, onTarget, flags, notes, replies, meaning, writtenBy } =
    props.suggestion;
  const stale = source !== props.text;
  const open = !stale && decision === "pending" && source !== output;
  const shown = stale ? props.text : decision === "accepted" ? output : source;
  return (
    <Paper
      component="article"
      className="card"
      data-state={stale ? "stale" : open ? "open" : decision}
      withBorder
      p="md"
    >
      <p className="words">{open ? <Difference before={source} after={output} /> : shown}</p>
      {!stale && decision !== "rejected" && flags.length > 0 && (
        <Alert color="yellow" title={`${plural(flags.length, "fact")} to check`} p="xs" mb="xs">
          {flags.map((flag) => (
            <div key={flag.message}>{flag.message}</div>
          ))}
        </Alert>
      )}
      <Group justify="space-between" gap="xs">
        {stale ? (
          <Text size="sm">Out of date: you changed the original, so this version uses your new words.</Text>
        ) : (
          <Group gap="xs">
            {decision !== "rejected" && (
              <Badge variant="light" color={onTarget ? "teal" : "orange"} tt="none" size="lg">
                {target.startsWith("grade") ? gradeLabel(grade) : cefr}
                {!onTarget && ", target missed"}
              </Badge>
            )}
            {source === output && <Text size="sm">No rewrite was both easier and safe.</Text>}
          </Group>
        )}
        <Group gap="xs">
          <Actions {...props} />
        </Group>
      </Group>
      {open && (
        <details className="quiet">
          <summary>How this was chosen</summary>
          {writtenBy} wrote {plural(replies, "rewrite")}. Rungs set aside those in which it found or suspected a changed
          fact, and chose from the rest by level and meaning. Meaning kept: {Math.round(meaning)} of 100.{" "}
          {notes.join(" ")}
        </details>
      )}
    </Paper>
  );
});
