import { Alert, Anchor, Button, Divider, Group, SegmentedControl, Stack, Text } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { EditorContent, useEditor } from "@tiptap/react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { useStore } from "zustand";
import { blocksOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import type { Assessment } from "../../core/levels/assessment.ts";
import { meetsTarget, type Target, targetLabel } from "../../core/levels/target.ts";
import { blocksWithoutTerms } from "../../core/simplify/kept.ts";
import { BUILT_IN } from "../../core/simplify/rewrite.ts";
import { versionOf } from "../../core/simplify/suggestion.ts";
import { plural } from "../../core/units.ts";
import { extensions } from "../editor/extensions.ts";
import { Summary } from "../level/summary.tsx";
import { useApp } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { Card } from "./card.tsx";
import { Export } from "./export.tsx";

const PROPS = { attributes: { class: "page", "aria-label": "Finished text" } };

function Finished({ doc }: { doc: DocNode }): ReactNode {
  return <EditorContent editor={useEditor({ extensions, editorProps: PROPS, content: doc, editable: false }, [doc])} />;
}

/** The document at one level: its suggestions to review, or the text that results. */
export function Version({ session, target }: { session: Session; target: Target }): ReactNode {
  const { doc, suggestions, genre, keep, undo } = useStore(session.store);
  const job = useApp((state) => state.jobs.find(({ about }) => about.kind === "simplify"));
  const [view, setView] = useState("changes");
  const [assessment, setAssessment] = useState<Assessment>();
  const own = useMemo(
    () => new Map(suggestions.filter((one) => one.target === target).map((one) => [one.blockId, one])),
    [suggestions, target],
  );
  const blocks = useMemo(() => blocksOf(doc), [doc]);
  const version = useMemo(() => versionOf(doc, [...own.values()]), [doc, own]);

  useEffect(() => {
    let current = true;
    const measured = blocksWithoutTerms(version, keep);
    session.scores.assess(measured, genre).then((result) => current && setAssessment(result));
    return () => {
      current = false;
    };
  }, [session, version, genre, keep]);
  useHotkeys([["mod+Z", () => session.undo(target)]]);

  const open = blocks
    .flatMap(({ id, text }) => (own.get(id)?.source === text ? (own.get(id) ?? []) : []))
    .filter(({ decision, source, output }) => decision === "pending" && source !== output);
  const writers = [...new Set(own.values().map(({ writtenBy }) => writtenBy))];
  const unflagged = open.filter(({ flags }) => !flags.length);
  return (
    <>
      <div className="sheet">
        <Group justify="center" mb="md">
          <SegmentedControl
            size="xs"
            value={view}
            onChange={setView}
            data={[
              { value: "changes", label: "Review changes" },
              { value: "finished", label: "Finished text" },
            ]}
          />
        </Group>
        {!own.size && !job && (
          <Alert className="column" mb="md" title="No suggestions">
            {assessment?.level && !meetsTarget(assessment.level, target)
              ? "Press Simplify to go on."
              : `No paragraph is harder than ${targetLabel(target)}, so there is nothing to rewrite.`}
          </Alert>
        )}
        {view === "finished" ? (
          <Finished doc={version} />
        ) : (
          <Stack className="column" gap="sm">
            {blocks.map(({ id, kind, text }) => {
              const suggestion = own.get(id);
              return suggestion ? (
                <Card key={id} session={session} suggestion={suggestion} text={text} busy={!!job} />
              ) : (
                <p key={id} className={`words unchanged ${kind}`}>
                  {text}
                </p>
              );
            })}
          </Stack>
        )}
      </div>
      <Stack className="panel" gap="md">
        <Summary title="This version now" assessment={assessment} target={target} />
        <Divider />
        <Text size="sm">
          {open.length
            ? `${plural(open.length, "suggestion")} to review. Only those that you accept enter this version.`
            : job
              ? "Suggestions appear here as they are written."
              : "Nothing is left to review."}
        </Text>
        <Group grow gap="xs">
          <Button variant="light" disabled={!unflagged.length} onClick={() => session.decide(unflagged, "accepted")}>
            {unflagged.length < open.length ? "Accept unflagged" : "Accept all"}
          </Button>
          <Button
            variant="default"
            disabled={!undo.some(([first]) => first.target === target)}
            onClick={() => session.undo(target)}
          >
            Undo last
          </Button>
        </Group>
        {writers.length > 0 && (
          <Text size="sm" data-testid="writers">
            Written by {writers.join(" and ").replace(BUILT_IN, BUILT_IN.toLowerCase())}.{" "}
            {writers.includes(BUILT_IN) && (
              <>
                A downloaded model will do better.{" "}
                <Anchor component="button" size="sm" onClick={() => useApp.setState({ page: "models" })}>
                  See the models
                </Anchor>
              </>
            )}
          </Text>
        )}
        <Text size="xs" className="quiet">
          Rungs checks every rewrite against the original, but it can miss a slip. Read each one before you hand it out.
        </Text>
        <Divider />
        <Export session={session} target={target} doc={version} />
      </Stack>
    </>
  );
}
