import { Badge, Button, Group, Select, Tabs, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { CEFR_TARGETS, GRADE_TARGETS, type Target, targetLabel } from "../core/levels/target.ts";
import { Options } from "./options/options.tsx";
import { useApp } from "./state/app.ts";
import type { Session, SessionState } from "./state/session.ts";

const items = (targets: readonly Target[]) => targets.map((value) => ({ value, label: targetLabel(value) }));
const TARGET_GROUPS = [
  { group: "English learners (CEFR)", items: items(CEFR_TARGETS) },
  { group: "US grades", items: items(GRADE_TARGETS) },
];

export function Toolbar({ session }: { session: Session }): ReactNode {
  const { tab, versions, target, saved, saveError } = useStore(session.store);
  const server = useApp(({ settings }) => (settings?.useServer ? settings.server : null));
  const busy = useApp(({ jobs }) => jobs.some(({ about }) => about.kind === "simplify"));

  function show(next: SessionState["tab"]): void {
    session.store.setState({ tab: next });
    if (next !== "original") session.configure({ target: next });
  }

  return (
    <Group className="toolbar" justify="space-between" gap="sm">
      <Group gap="md">
        <Tabs value={tab} variant="pills" color="gray" onChange={(next) => show(next as SessionState["tab"])}>
          <Tabs.List>
            <Tabs.Tab value="original">Original</Tabs.Tab>
            {versions.map((version) => (
              <Tabs.Tab key={version} value={version}>
                {targetLabel(version)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        </Tabs>
        <Text size="xs" className="quiet" data-testid="saved">
          {saveError ? "Not saved" : saved ? "Saved" : "Saving…"}
        </Text>
      </Group>
      <Group gap="xs">
        {server && (
          <Badge color="orange" variant="light" size="lg" tt="none">
            Text is sent to {new URL(server.address).host}
          </Badge>
        )}
        <Text size="sm" component="label" htmlFor="target">
          Target
        </Text>
        <Select
          id="target"
          w={116}
          comboboxProps={{ width: 200 }}
          maxDropdownHeight={420}
          allowDeselect={false}
          data={TARGET_GROUPS}
          value={target}
          onChange={(next) => session.configure({ target: next as Target })}
        />
        <Options session={session} />
        <Button disabled={busy} onClick={() => session.simplify(target)}>
          Simplify to {targetLabel(target)}
        </Button>
      </Group>
    </Group>
  );
}
