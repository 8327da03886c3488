import { ActionIcon, Badge, Button, Group, Popover, Radio, Select, Stack, Switch, Tabs, Text } from "@mantine/core";
import { IconAdjustmentsHorizontal } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { CEFR_TARGETS, GRADE_TARGETS, type Target, targetLabel } from "../core/levels/target.ts";
import type { Effort, Method } from "../core/simplify/recipe.ts";
import { changeSettings, refreshModels, useApp } from "./state/app.ts";
import type { Session, SessionState } from "./state/session.ts";

const items = (targets: readonly Target[]) => targets.map((value) => ({ value, label: targetLabel(value) }));
const TARGET_GROUPS = [
  { group: "English learners (CEFR)", items: items(CEFR_TARGETS) },
  { group: "US grades", items: items(GRADE_TARGETS) },
];
const EFFORTS: Record<Effort, [string, string]> = {
  quick: ["Quick", "One try for each hard sentence."],
  standard: ["Standard", "Tries again until the level is reached."],
  thorough: ["Thorough", "Minutes for each paragraph."],
};
const METHODS: Record<Method, string> = {
  hybrid: "Both ways (best)",
  paragraph: "Whole paragraphs",
  sentence: "Sentence by sentence",
};

function Options(): ReactNode {
  const settings = useApp((state) => state.settings);
  return (
    <Popover position="bottom-end" shadow="md" width={300} trapFocus>
      <Popover.Target>
        <ActionIcon variant="default" size="input-sm" aria-label="Rewriting options">
          <IconAdjustmentsHorizontal size={18} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown>
        <Stack>
          <Radio.Group
            label="Effort"
            value={settings?.effort}
            onChange={(effort) => changeSettings({ effort: effort as Effort })}
          >
            {Object.entries(EFFORTS).map(([value, [label, description]]) => (
              <Radio key={value} value={value} label={label} description={description} mt="xs" />
            ))}
          </Radio.Group>
          <Radio.Group
            label="Rewrite"
            value={settings?.method}
            onChange={(method) => changeSettings({ method: method as Method })}
          >
            {Object.entries(METHODS).map(([value, label]) => (
              <Radio key={value} value={value} label={label} mt="xs" />
            ))}
          </Radio.Group>
          <Switch
            label="Explain kept words in brackets"
            checked={settings?.explain}
            onChange={(event) => changeSettings({ explain: event.currentTarget.checked })}
          />
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
}

export function Toolbar({ session }: { session: Session }): ReactNode {
  const { tab, versions, target, saved, saveError } = useStore(session.store);
  const server = useApp(({ settings }) => (settings?.useServer ? settings.server : null));
  const busy = useApp(({ jobs }) => jobs.some(({ about }) => about.kind === "simplify"));

  async function simplify(): Promise<void> {
    await refreshModels();
    if (server || useApp.getState().models.some((model) => model.selected)) await session.simplify(target);
    else useApp.setState({ page: "models" });
  }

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
        <Options />
        <Button disabled={busy} onClick={simplify}>
          Simplify to {targetLabel(target)}
        </Button>
      </Group>
    </Group>
  );
}
