import { Button, Group, Input, Paper, SegmentedControl, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";
import type { Settings } from "../../core/settings.ts";
import { runCommand } from "../commands.tsx";
import { SavedInput } from "../saved-input.tsx";
import { changeSettings, useSettings } from "../state/app.ts";
import { Backup } from "./backup.tsx";
import { Classes } from "./classes.tsx";

const THEMES = [
  { value: "auto", label: "Automatic" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

const Section = ({ title, children }: { title: string; children: ReactNode }): ReactNode => (
  <Paper component="section" withBorder p="md" aria-label={title}>
    <Title order={2} size="h4" mb={6}>
      {title}
    </Title>
    {children}
  </Paper>
);

export function SettingsPage(): ReactNode {
  const { theme, zoom, author } = useSettings((settings) => settings);
  return (
    <main className="sheet">
      <Stack className="column">
        <Group justify="space-between">
          <Title size="h2">Settings</Title>
          <Button variant="default" onClick={() => runCommand("shortcuts")}>
            Keyboard shortcuts
          </Button>
        </Group>
        <Section title="Classes">
          <Classes />
        </Section>
        <Section title="You and this window">
          <Group align="flex-end" gap="lg">
            <SavedInput
              flex={1}
              label="Your name on tracked changes"
              defaultValue={author}
              onSave={(name) => name.trim() && changeSettings({ author: name.trim() })}
            />
            <SegmentedControl
              aria-label="Colours"
              data={THEMES}
              value={theme}
              onChange={(next) => changeSettings({ theme: next as Settings["theme"] })}
            />
            <Input.Wrapper label={`Text size: ${Math.round(100 * zoom)}%`} labelElement="div">
              <Button.Group>
                <Button variant="default" onClick={() => runCommand("smaller")}>
                  Smaller
                </Button>
                <Button variant="default" onClick={() => runCommand("larger")}>
                  Larger
                </Button>
              </Button.Group>
            </Input.Wrapper>
          </Group>
        </Section>
        <Section title="Backup">
          <Backup />
        </Section>
      </Stack>
    </main>
  );
}
