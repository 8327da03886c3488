import { ActionIcon, Badge, Button, Group, Paper, Text, Tooltip } from "@mantine/core";
import { IconAlertTriangle, IconChartDots, IconCheck, IconX } from "@tabler/icons-react";
import { type ReactNode, useState } from "react";
import { excess, scoreFor, scoreLabel } from "../../core/levels/target.ts";
import { wordsIn } from "../../core/simplify/option.ts";
import {
  changedParts,
  changeOf,
  type DecidedPart,
  type Decision,
  proposed,
  type Suggestion,
} from "../../core/simplify/suggestion.ts";
import { contains, sliceOf } from "../../core/text/span.ts";
import { useBusy } from "../state/jobs.ts";
import type { Review } from "../state/review.ts";
import { HowChosen } from "./chosen.tsx";
import { EditBox } from "./edit.tsx";
import { Sentences } from "./sentences.tsx";
import { Wordings } from "./wordings.tsx";

const HOW = "How this was chosen";

interface Props {
  review: Review;
  suggestion: Suggestion;
  sideBySide: boolean;
}

function Flags({ review, suggestion }: Omit<Props, "sideBySide">): ReactNode {
  const restore = (part: DecidedPart) => review.decide([{ blockId: suggestion.blockId, parts: [part] }], "rejected");
  return changedParts(suggestion)
    .filter((part) => proposed(part) && part.flags.length > 0)
    .map((part) => (
      <Group key={part.start} className="flag" gap="xs" wrap="nowrap">
        <IconAlertTriangle size={16} />
        <Text component="div" size="sm" flex={1}>
          {[...new Set(part.flags.map(({ message }) => message))].map((message) => (
            <div key={message}>
              <b>Check: </b>
              {message}
            </div>
          ))}
        </Text>
        <Button size="compact-xs" variant="default" onClick={() => restore(part)}>
          Restore the original
        </Button>
      </Group>
    ));
}

/** One paragraph's suggestion. Its buttons act on the sentence that is picked, or else on the whole paragraph. */
export function Card({ review, suggestion, sideBySide }: Props): ReactNode {
  const { blockId, source, parts, target, onTarget, partial } = suggestion;
  const busy = useBusy();
  const [pickedAt, setPickedAt] = useState<number>();
  const [opened, setOpened] = useState<"edit" | "wordings" | "chosen">();
  const picked = parts.find(({ start }) => start === pickedAt);
  const current = picked
    ? { ...picked, text: proposed(picked) ? picked.text : sliceOf(source, picked) }
    : { start: 0, end: source.length, text: changeOf(suggestion, proposed).output };
  const changed = changedParts(suggestion).filter((part) => contains(current, part));
  const open = changed.filter(({ decision }) => decision === "pending");
  const decided = [...new Set(changed.map(({ decision }) => (decision === "accepted" ? "Accepted" : "Rejected")))];
  const decide = (which: DecidedPart[], decision: Decision) => review.decide([{ blockId, parts: which }], decision);
  const toggle = (name: typeof opened) => (): void => setOpened(opened === name ? undefined : name);
  const link = (label: string, act: () => unknown, props = {}): ReactNode => (
    <Button size="compact-xs" variant="subtle" onClick={act} {...props}>
      {label}
    </Button>
  );
  function pick(part: DecidedPart): void {
    setPickedAt(part === picked ? undefined : part.start);
    setOpened(part === picked ? undefined : "wordings");
  }

  return (
    <Paper className="card" data-open={open.length > 0 || undefined} withBorder>
      <div className={sideBySide ? "sides" : undefined}>
        {sideBySide && <Sentences suggestion={suggestion} side="before" picked={picked} onPick={pick} />}
        <Sentences suggestion={suggestion} side={sideBySide ? "after" : undefined} picked={picked} onPick={pick} />
      </div>
      <Flags review={review} suggestion={suggestion} />
      <Group gap={2} mt={8}>
        <Badge variant="light" color={picked ? "indigo" : onTarget ? "teal" : "orange"} tt="none" mr={4}>
          {picked ? "This sentence" : scoreLabel(scoreFor(suggestion, target), target)}
          {!picked && !onTarget && !partial && ", target missed"}
        </Badge>
        {link("Edit", toggle("edit"))}
        {link("Simpler", () => review.simpler(suggestion, current), { disabled: busy })}
        {changed.some(proposed)
          ? link("Closer to the original", () => review.closer(suggestion, current))
          : link("Try again", () => review.simplify({ ...current, blockId }), { disabled: busy })}
        {picked
          ? link("Whole paragraph", () => pick(picked))
          : link("Other wordings", toggle("wordings"), { "aria-expanded": opened === "wordings" })}
        {!picked && (
          <Tooltip label={HOW} events={{ hover: true, focus: true, touch: false }}>
            <ActionIcon
              size="sm"
              variant="subtle"
              aria-label={HOW}
              aria-expanded={opened === "chosen"}
              onClick={toggle("chosen")}
            >
              <IconChartDots size={16} />
            </ActionIcon>
          </Tooltip>
        )}
        <Group gap={6} ml="auto">
          {open.length > 0 ? (
            <Button
              size="compact-sm"
              fz="xs"
              variant="default"
              leftSection={<IconX size={14} />}
              onClick={() => decide(open, "rejected")}
            >
              Reject
            </Button>
          ) : (
            <Text size="xs" fw={600}>
              {changed.length
                ? decided.length > 1
                  ? "Partly accepted"
                  : decided[0]
                : picked || excess(suggestion, target) < 0.5
                  ? "Unchanged"
                  : "No safe rewrite"}
            </Text>
          )}
          {changed.length > 0 && (
            // One button for both, so that the keyboard keeps its place.
            <Button
              size="compact-sm"
              fz="xs"
              variant={open.length ? "light" : "default"}
              data-accept
              leftSection={open.length ? <IconCheck size={14} /> : undefined}
              onClick={() => (open.length ? decide(open, "accepted") : decide(changed, "pending"))}
            >
              {open.length ? "Accept" : "Undo"}
            </Button>
          )}
        </Group>
      </Group>
      {opened === "edit" && (
        <EditBox
          text={wordsIn(current.text)}
          onSave={(text) => review.reword(blockId, source, [{ ...current, text }], true)}
          onClose={() => setOpened(undefined)}
        />
      )}
      {opened === "wordings" && <Wordings review={review} suggestion={suggestion} current={current} />}
      {opened === "chosen" && <HowChosen suggestion={suggestion} />}
    </Paper>
  );
}
