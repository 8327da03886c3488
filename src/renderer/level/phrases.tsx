import { Anchor, Button, Group, Kbd, NavLink, Stack, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { ReviewItem } from "../../core/phrases/marked.ts";
import { plural } from "../../core/units.ts";
import { useCommand } from "../commands.tsx";
import { goTo } from "../editor/places.ts";
import { type Session, useSession } from "../state/session.ts";

const SHOWN = 50;

/** Steps through the hard phrases, hardest first. One that has been dealt with leaves the list. */
export function PhraseList({
  session,
  items,
  onStep,
}: {
  session: Session;
  items?: ReviewItem[];
  onStep(): void;
}): ReactNode {
  const { editor, dismissed } = useSession(session, "editor", "dismissed");
  const [last, setLast] = useState({ key: "", index: 0 });
  const current = items?.findIndex(({ key }) => key === last.key) ?? -1;
  function visit(place: number): void {
    const index = items?.length ? (place + items.length) % items.length : 0;
    const item = items?.[index];
    onStep();
    if (!item || !editor) return;
    setLast({ key: item.key, index });
    goTo(editor, item.blockId, item);
  }
  const next = (): void => visit(current < 0 ? last.index : current + 1);
  useCommand("next", next);
  useCommand("previous", () => visit((current < 0 ? last.index : current) - 1));
  const first = Math.max(0, current - SHOWN + 10);
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Text size="sm" role="status">
          {!items
            ? "Reading the text…"
            : items.length
              ? `${plural(items.length, "hard phrase")} left`
              : "Nothing is too hard for this target."}
        </Text>
        {!!items?.length && (
          <Button size="xs" variant="light" rightSection={<Kbd size="xs">F8</Kbd>} onClick={next}>
            Next
          </Button>
        )}
      </Group>
      <div>
        {items?.slice(first, first + SHOWN).map(({ key, text, label }, i) => (
          <NavLink
            key={key}
            component="button"
            py={4}
            noWrap
            label={text}
            rightSection={<small className="quiet">{label}</small>}
            active={first + i === current}
            onClick={() => visit(first + i)}
          />
        ))}
      </div>
      {dismissed.length > 0 && (
        <Anchor component="button" size="sm" onClick={() => session.configure({ dismissed: [] })}>
          Show {plural(dismissed.length, "dismissed phrase")} again
        </Anchor>
      )}
    </Stack>
  );
}
