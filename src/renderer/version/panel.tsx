import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconArrowBackUp } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { blocksWithoutTerms } from "../../core/simplify/kept.ts";
import { BUILT_IN } from "../../core/simplify/rewrite.ts";
import { accepted, openParts, proposed, type Suggestion, versionOf } from "../../core/simplify/suggestion.ts";
import { plural } from "../../core/units.ts";
import { useTerms } from "../editor/audience.ts";
import { Profile, Shares } from "../level/pictures.tsx";
import { Summary } from "../level/summary.tsx";
import { show, useSettings } from "../state/app.ts";
import { useBusy } from "../state/jobs.ts";
import type { Review } from "../state/review.ts";
import { useSession } from "../state/session.ts";
import { useAnswer } from "../use-answer.ts";
import { History } from "./history.tsx";

const scrollTo = (blockId: string): void =>
  document
    .querySelector(`.version :is([data-block="${CSS.escape(blockId)}"], [data-id="${CSS.escape(blockId)}"])`)
    ?.scrollIntoView({ block: "center" });

/** Beside a version: its level as it is shown, and what is left to do. `suggestions` are its current ones. */
export function VersionPanel({ review, suggestions }: { review: Review; suggestions: Suggestion[] }): ReactNode {
  const { session, target } = review;
  const { doc, genre, assessment: before } = useSession(session, "doc", "genre", "assessment");
  const [keep, busy, finished] = [useTerms(session), useBusy(), useSettings(({ view }) => view === "finished")];
  const [settled] = useDebouncedValue(suggestions, 150);
  const after = useAnswer(
    () =>
      session.scores.assess(blocksWithoutTerms(versionOf(doc, settled, finished ? accepted : proposed), keep), genre),
    [session, doc, settled, finished, keep, genre],
  );
  const open = suggestions.flatMap(openParts);
  const flags = open.flatMap((part) => part.flags);
  const unflagged = suggestions.map((one) => ({
    blockId: one.blockId,
    parts: openParts(one).filter((part) => !part.flags.length),
  }));
  const writers = [...new Set(suggestions.flatMap(({ writtenBy }) => writtenBy || []))];
  return (
    <Stack component="aside" className="panel" aria-label="Version" gap="md">
      <Summary
        title={open.length && !finished ? "If you accept all" : "This version"}
        assessment={after}
        target={target}
        before={before?.level}
      />
      <Stack gap={8}>
        <Text size="sm" fw={600} role="status">
          {open.length
            ? `${plural(open.length, "sentence")} to review`
            : busy
              ? "Suggestions appear as they are written"
              : "Nothing is left to review"}
          {flags.length > 0 && `, ${plural(flags.length, "fact")} to check`}
        </Text>
        <Button
          variant="light"
          disabled={!unflagged.some(({ parts }) => parts.length)}
          onClick={() => review.decide(unflagged, "accepted")}
        >
          {flags.length ? "Accept all without flags" : "Accept all"}
        </Button>
        <Group grow gap="xs">
          <Button
            size="xs"
            variant="default"
            leftSection={<IconArrowBackUp size={14} />}
            disabled={busy}
            onClick={() => review.undo()}
          >
            Undo last
          </Button>
          <History review={review} />
        </Group>
      </Stack>
      <Text size="xs" className="quiet" data-testid="writers">
        {writers.length > 0 && `Written by ${writers.join(" and ").replace(BUILT_IN, BUILT_IN.toLowerCase())}. `}
        {writers.includes(BUILT_IN) && (
          <>
            <Anchor component="button" inherit underline="always" onClick={() => show("models")}>
              A downloaded model will do better.
            </Anchor>{" "}
          </>
        )}
        Rungs checks the facts, but it can miss a slip: read before you hand out.
      </Text>
      {after?.level && before?.level && (
        <>
          <Shares
            texts={[
              { name: "Before", blocks: before.blocks },
              { name: "After", blocks: after.blocks },
            ]}
          />
          <Profile blocks={after.blocks} target={target} onPick={scrollTo} />
        </>
      )}
    </Stack>
  );
}
