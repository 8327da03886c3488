import { Button, Group, Menu } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconChevronDown, IconCopy } from "@tabler/icons-react";
import { generateHTML } from "@tiptap/core";
import type { ReactNode } from "react";
import { blocksOf, titleOf } from "../../core/document/block.ts";
import type { DocNode } from "../../core/document/node.ts";
import { type Target, targetLabel } from "../../core/levels/target.ts";
import { extensions } from "../editor/extensions.ts";
import { engine } from "../engine.ts";
import type { Session } from "../state/session.ts";

/** Copies or saves a version as it stands. */
export function Export({ session, target, doc }: { session: Session; target: Target; doc: DocNode }): ReactNode {
  const written = (format: "md" | "txt"): Promise<string> =>
    session.save().then(() => engine.exportVersion({ documentId: session.id, target, format }));

  async function copy(): Promise<void> {
    await navigator.clipboard.write([
      new ClipboardItem({ "text/plain": await written("txt"), "text/html": generateHTML(doc, extensions) }),
    ]);
    notifications.show({ message: "Copied. Paste it into your handout." });
  }

  async function save(format: "md" | "txt"): Promise<void> {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([await written(format)]));
    link.download = `${titleOf(blocksOf(doc)).replace(/[\\/:*?"<>|…]/g, "")} (${targetLabel(target)}).${format}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  return (
    <Group grow gap="xs">
      <Button variant="default" leftSection={<IconCopy size={16} />} onClick={copy}>
        Copy
      </Button>
      <Menu>
        <Menu.Target>
          <Button variant="default" rightSection={<IconChevronDown size={16} />}>
            Save as
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => save("txt")}>Plain text (.txt)</Menu.Item>
          <Menu.Item onClick={() => save("md")}>Markdown (.md)</Menu.Item>
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}
