import { Alert, Button, Group, SegmentedControl } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import { EditorContent, useEditor } from "@tiptap/react";
import { type ReactNode, useMemo, useRef } from "react";
import { blocksOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import { type Target, targetLabel } from "../../core/levels/target.ts";
import type { Settings } from "../../core/settings.ts";
import { isCurrent, openParts, type Suggestion, versionOf } from "../../core/simplify/suggestion.ts";
import { plural } from "../../core/units.ts";
import { useCommand } from "../commands.tsx";
import { extensions } from "../editor/extensions.ts";
import { changeSettings, useSettings } from "../state/app.ts";
import { useBusy } from "../state/jobs.ts";
import { Review } from "../state/review.ts";
import { type Session, useSession } from "../state/session.ts";
import { VersionPanel } from "./panel.tsx";
import { Row } from "./row.tsx";

const PROPS = { attributes: { class: "page", role: "document", tabindex: "0", "aria-label": "Finished text" } };
const VIEWS = [
  { value: "side", label: "Side by side" },
  { value: "inline", label: "Changes" },
  { value: "finished", label: "Finished text" },
];
const EAGER_ROWS = 12;

function Finished({ doc, suggestions }: { doc: DocNode; suggestions: Suggestion[] }): ReactNode {
  const content = useMemo(() => versionOf(doc, suggestions), [doc, suggestions]);
  const open = suggestions.flatMap(openParts).length;
  return (
    <>
      {open > 0 && (
        <Alert className="column" mb="md" p="xs">
          This has only what you have accepted. {plural(open, "sentence")} to review {open > 1 ? "are" : "is"} as in the
          original.
        </Alert>
      )}
      <EditorContent editor={useEditor({ extensions, editorProps: PROPS, content, editable: false }, [content])} />
    </>
  );
}

/** Brings the next or the previous open suggestion to the middle, with the keyboard on its Accept button. */
function step(sheet: HTMLElement | null, forward: boolean): void {
  const rows = [...(sheet?.querySelectorAll<HTMLElement>(".row") ?? [])];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  const around = [...rows.slice(at + 1), ...rows.slice(0, Math.max(0, at))];
  const row = (forward ? around : around.reverse()).find(({ dataset }) => dataset.pending);
  row?.scrollIntoView({ block: "center" });
  const focus = (): void => row?.querySelector<HTMLElement>("[data-accept]")?.focus();
  // A far row gets its buttons only once it is in view.
  if (row?.querySelector("[data-accept]")) focus();
  else setTimeout(focus, 150);
}

/** The document at one level: its suggestions to review, or the text that results. */
export function Version({ session, target }: { session: Session; target: Target }): ReactNode {
  const { doc, suggestions, versions } = useSession(session, "doc", "suggestions", "versions");
  const [view, busy, sheet] = [useSettings((settings) => settings.view), useBusy(), useRef<HTMLDivElement>(null)];
  const review = useMemo(() => new Review(session, target), [session, target]);
  const blocks = useMemo(() => blocksOf(doc), [doc]);
  const own = useMemo(
    () => new Map(suggestions.filter((one) => one.target === target).map((one) => [one.blockId, one])),
    [suggestions, target],
  );
  const current = useMemo(
    () => blocks.flatMap((block) => [own.get(block.id) ?? []].flat().filter((one) => isCurrent(one, block))),
    [blocks, own],
  );
  useHotkeys([["mod+Z", () => busy || document.querySelector("[role=dialog]") || review.undo()]]);
  useCommand("next", () => step(sheet.current, true));
  useCommand("previous", () => step(sheet.current, false));

  const stale = blocks.filter(({ id }) => own.has(id)).length - current.length;
  const unfinished = versions.some((version) => version.target === target && version.unfinished);
  return (
    <>
      <div className="sheet version" ref={sheet}>
        <Group justify="center" mb="sm">
          <SegmentedControl
            size="xs"
            aria-label="View"
            data={VIEWS}
            value={view}
            onChange={(next) => changeSettings({ view: next as Settings["view"] })}
          />
        </Group>
        {!busy && (unfinished || stale > 0) && (
          <Alert className="column" mb="md" p="xs">
            <Group justify="space-between">
              {unfinished
                ? "Only part of this text has been simplified."
                : `${plural(stale, "paragraph")} of this version ${stale > 1 ? "are" : "is"} out of date.`}
              <Button size="xs" onClick={() => review.simplify()}>
                {unfinished ? "Go on" : "Bring up to date"}
              </Button>
            </Group>
          </Alert>
        )}
        {!busy && !unfinished && !own.size && (
          <Alert className="column" mb="md" p="xs">
            No paragraph is harder than {targetLabel(target)}, so there is nothing to rewrite.
          </Alert>
        )}
        {view === "finished" ? (
          <Finished doc={doc} suggestions={current} />
        ) : (
          <div className={view === "side" ? "wide" : "column"}>
            {view === "side" && (
              <div className="sides plain caption" aria-hidden>
                <span>Original</span>
                <span>{targetLabel(target)} version</span>
              </div>
            )}
            {blocks.map((block, i) => (
              <Row
                key={block.id}
                review={review}
                block={block}
                suggestion={own.get(block.id)}
                sideBySide={view === "side"}
                eager={i < EAGER_ROWS}
              />
            ))}
          </div>
        )}
      </div>
      <VersionPanel review={review} suggestions={current} />
    </>
  );
}
