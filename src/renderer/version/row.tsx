import { Button, Group, Text } from "@mantine/core";
import { memo, type ReactNode, useEffect, useRef, useState } from "react";
import type { Block } from "../../core/document/block.ts";
import { wordsIn } from "../../core/simplify/option.ts";
import { isCurrent, openParts, type Suggestion } from "../../core/simplify/suggestion.ts";
import { useBusy } from "../state/jobs.ts";
import type { Review } from "../state/review.ts";
import { Card } from "./card.tsx";
import { shown } from "./difference.tsx";
import { EditBox } from "./edit.tsx";

interface Props {
  review: Review;
  block: Block;
  suggestion?: Suggestion;
  sideBySide: boolean;
  /** Whether it is drawn in full before it nears the screen. */
  eager: boolean;
}

/** For a block that the version has as the original does. */
function PlainActions({
  review,
  block,
  stale,
  onEdit,
}: Pick<Props, "review" | "block"> & { stale: boolean; onEdit(): void }): ReactNode {
  const busy = useBusy();
  return (
    <Group gap={4} className={stale ? "flag" : "offer"}>
      {stale && (
        <Text size="sm" flex={1}>
          <b>Out of date.</b> The original has changed, so this version uses its words.
        </Text>
      )}
      <Button size="compact-xs" variant="default" onClick={onEdit}>
        Edit
      </Button>
      {block.kind !== "heading" && (
        <Button
          size="compact-xs"
          variant="default"
          disabled={busy}
          onClick={() => review.simplify({ blockId: block.id, start: 0, end: block.text.length })}
        >
          {stale ? "Simplify again" : "Simplify"}
        </Button>
      )}
    </Group>
  );
}

/** One block of a version. A long text's far blocks stay plain words until they come near. */
export const Row = memo(function Row({ review, block, suggestion, sideBySide, eager }: Props): ReactNode {
  const element = useRef<HTMLElement>(null);
  const [near, setNear] = useState(eager);
  const [editing, setEditing] = useState(false);
  useEffect(() => {
    if (near || !element.current) return;
    const options = { root: element.current.closest(".sheet"), rootMargin: "800px" };
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && setNear(true),
      options,
    );
    observer.observe(element.current);
    return () => observer.disconnect();
  }, [near]);
  const { id, kind, text } = block;
  const current = suggestion && isCurrent(suggestion, block) ? suggestion : undefined;
  const words = <p className={`words ${kind}`}>{wordsIn(text).trim() ? shown(text) : "[Picture]"}</p>;
  return (
    <article
      ref={element}
      className="row"
      data-block={id}
      data-pending={(current && openParts(current).length > 0) || undefined}
    >
      {current && near && !editing ? (
        <Card review={review} suggestion={current} sideBySide={sideBySide} />
      ) : (
        <div className="plain">
          <div className={sideBySide ? "sides" : undefined}>
            {sideBySide && <div aria-hidden>{words}</div>}
            {words}
          </div>
          {editing ? (
            <EditBox
              text={wordsIn(text)}
              onSave={(own) => review.reword(id, text, [{ start: 0, end: text.length, text: own }], true)}
              onClose={() => setEditing(false)}
            />
          ) : (
            near &&
            wordsIn(text).trim() && (
              <PlainActions review={review} block={block} stale={!!suggestion} onEdit={() => setEditing(true)} />
            )
          )}
        </div>
      )}
    </article>
  );
});
