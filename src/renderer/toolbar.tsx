import { Badge, Button, Group, Select, Tabs, Text } from "@mantine/core";
import { IconPrinter } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { TARGETS, type Target, targetLabel } from "../core/levels/target.ts";
import { runCommand, useCommand } from "./commands.tsx";
import { simplifySelection } from "./editor/selection.tsx";
import { Export } from "./export.tsx";
import { Options } from "./options/options.tsx";
import { useSettings } from "./state/app.ts";
import { useBusy } from "./state/jobs.ts";
import { type Session, useSession } from "./state/session.ts";
import { TARGET_GROUPS } from "./targets.ts";

function SaveState({ session }: { session: Session }): ReactNode {
  const { saved, saveError } = useSession(session, "saved", "saveError");
  return (
    <Text size="xs" className="quiet" w={56} data-testid="saved">
      {saveError ? "Not saved" : saved ? "Saved" : "Saving…"}
    </Text>
  );
}

export function Toolbar({ session }: { session: Session }): ReactNode {
  const { tab, versions, target, editor } = useSession(session, "tab", "versions", "target", "editor");
  const server = useSettings((settings) => (settings.useServer ? settings.server : null));
  const busy = useBusy();
  useCommand("simplify", () =>
    tab === "original" && editor?.state.selection.empty === false
      ? simplifySelection(session, editor)
      : session.simplify({ target }),
  );
  return (
    <Group className="toolbar" justify="space-between" gap="xs">
      <Group gap="sm">
        <Tabs.List aria-label="Versions">
          <Tabs.Tab value="original">Original</Tabs.Tab>
          {TARGETS.filter((one) => versions.some((version) => version.target === one)).map((one) => (
            <Tabs.Tab key={one} value={one}>
              {targetLabel(one)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <SaveState session={session} />
        {server && (
          <Badge color="orange" variant="light" size="lg" tt="none">
            Text is sent to {URL.parse(server.address)?.host}
          </Badge>
        )}
      </Group>
      <Group gap="xs">
        <Text size="sm" component="label" htmlFor="target">
          Target
        </Text>
        <Select
          id="target"
          w={target.length > 2 ? 112 : 76}
          comboboxProps={{ width: 200 }}
          maxDropdownHeight={420}
          data={TARGET_GROUPS}
          value={target}
          onChange={(next) => session.configure({ target: next as Target })}
        />
        <Button disabled={busy} onClick={() => session.simplify({ target })}>
          Simplify to {targetLabel(target)}
        </Button>
        <Options session={session} />
        <Button variant="default" leftSection={<IconPrinter size={16} />} onClick={() => runCommand("pack")}>
          Class pack
        </Button>
        <Export session={session} />
      </Group>
    </Group>
  );
}
