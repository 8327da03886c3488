import { Button, Group, NavLink, Stack, Text } from "@mantine/core";
import { IconBooks, IconCpu, IconFolderOpen, IconPlus, IconSettings } from "@tabler/icons-react";
import type { ReactNode } from "react";
import icon from "../icon.svg";
import { ClassSelect } from "../settings/classes.tsx";
import { type AppState, chooseAndImport, newDocument, openDocument, show, useApp, useSettings } from "../state/app.ts";

export function Sidebar(): ReactNode {
  const recent = useApp((state) => state.recent);
  const shown = useApp(({ page, session }) => (page === "text" ? session?.id : page));
  const hasClasses = useSettings(({ classes }) => classes.length > 0);
  const model = useApp(({ models, settings }) =>
    settings?.useServer ? "Your server" : models.flatMap(({ selected, name }) => (selected ? name : [])).join(", "),
  );
  const link = (page: AppState["page"], label: string, picture: ReactNode, description?: string): ReactNode => (
    <NavLink
      component="button"
      noWrap
      {...{ label, description }}
      leftSection={picture}
      active={shown === page}
      onClick={() => show(page)}
    />
  );
  return (
    <nav className="sidebar" aria-label="Rungs">
      <Group gap="xs" px={4}>
        <img src={icon} alt="" width={26} />
        <Text fw={700} size="lg">
          Rungs
        </Text>
      </Group>
      <Group grow gap={6}>
        <Button size="xs" px={0} variant="default" leftSection={<IconPlus size={14} />} onClick={newDocument}>
          New
        </Button>
        <Button size="xs" px={0} variant="default" leftSection={<IconFolderOpen size={14} />} onClick={chooseAndImport}>
          Open
        </Button>
      </Group>
      <Stack gap={2} className="recent">
        <Text className="caption" px={8} py={4}>
          Recent
        </Text>
        {recent.map(({ id, title }) => (
          <NavLink
            key={id}
            component="button"
            py={5}
            label={title}
            title={title}
            active={id === shown}
            onClick={() => openDocument(id)}
          />
        ))}
      </Stack>
      {hasClasses && <ClassSelect size="xs" aria-label="Class" />}
      <div>
        {link("library", "Library", <IconBooks size={18} />)}
        {link("models", "Models", <IconCpu size={18} />, model || "Built-in rewriter only")}
        {link("settings", "Settings", <IconSettings size={18} />)}
      </div>
    </nav>
  );
}
