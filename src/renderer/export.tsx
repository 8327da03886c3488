import { Button, Menu } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { IconChevronDown } from "@tabler/icons-react";
import { generateHTML } from "@tiptap/core";
import { type ReactNode, useState } from "react";
import type { SaveFormat } from "../core/document/kind.ts";
import { targetLabel } from "../core/levels/target.ts";
import { openParts, type Suggestion, standing, versionOf } from "../core/simplify/suggestion.ts";
import { plural } from "../core/units.ts";
import { useCommand } from "./commands.tsx";
import { extensions } from "./editor/extensions.ts";
import { loadPicture } from "./editor/nodes.ts";
import { engine } from "./engine.ts";
import { bytesOf, download } from "./files.ts";
import { saveReport } from "./library/report.ts";
import { useSettings } from "./state/app.ts";
import { type Session, useSession } from "./state/session.ts";

const FORMATS: Record<SaveFormat, string> = {
  docx: "Word (.docx)",
  pdf: "PDF",
  html: "Web page (.html)",
  md: "Markdown (.md)",
  txt: "Plain text (.txt)",
};

/** The start of the name of a file made from the document. Each gets an ending, so none is offered under the source's name. */
export function nameOf(session: Session): string {
  const { file, title } = session.store.getState();
  return file?.replace(/^.*\/|\.\w+$/g, "") || title;
}

/** Copies or saves the original or the version that is shown. */
export function Export({ session }: { session: Session }): ReactNode {
  const { tab } = useSession(session, "tab");
  const author = useSettings((settings) => settings.author);
  const [opened, setOpened] = useState(false);
  const [working, setWorking] = useState(false);
  useCommand("save", () => setOpened(true));
  const target = tab === "original" ? null : tab;
  function current(): Suggestion[] {
    const { doc, suggestions } = session.store.getState();
    return standing(
      doc,
      suggestions.filter((one) => one.target === target),
    );
  }
  const open = opened && target ? current().flatMap(openParts).length : 0;

  async function written(format: SaveFormat, tracked?: boolean): Promise<string> {
    setWorking(true);
    return session
      .save()
      .then(() => engine.exportVersion({ documentId: session.id, target, format, tracked }))
      .finally(() => setWorking(false));
  }
  async function save(format: SaveFormat, tracked?: boolean): Promise<void> {
    const ending = `${target ? targetLabel(target) : "edited"}${tracked ? ", tracked" : ""}`;
    download(`${nameOf(session)} (${ending})`, format, await written(format, tracked));
  }
  async function copy(): Promise<void> {
    const text = new TextDecoder().decode(bytesOf(await written("txt")));
    const doc = versionOf(session.store.getState().doc, current());
    await Promise.all(
      JSON.stringify(doc)
        .matchAll(/"picture":"([\w-]+)"/g)
        .map(([, name]) => loadPicture(name)),
    );
    await navigator.clipboard.write([
      new ClipboardItem({ "text/plain": text, "text/html": generateHTML(doc, extensions) }),
    ]);
    notifications.show({ message: "Copied. Paste it into your handout." });
  }

  return (
    <Menu opened={opened} onChange={setOpened} width={270} position="bottom-end">
      <Menu.Target>
        <Button variant="default" loading={working} rightSection={<IconChevronDown size={16} />}>
          Save as
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {target ? `The ${targetLabel(target)} version` : "The original"}
          {open > 0 && `, without ${plural(open, "sentence")} that you have not accepted yet`}
        </Menu.Label>
        {Object.entries(FORMATS).map(([format, label]) => (
          <Menu.Item key={format} onClick={() => save(format as SaveFormat)}>
            {label}
          </Menu.Item>
        ))}
        <Menu.Item onClick={copy}>Copy with formatting</Menu.Item>
        <Menu.Divider />
        {target ? (
          <>
            <Menu.Label>All that you have not rejected, signed “{author}”</Menu.Label>
            <Menu.Item onClick={() => save("docx", true)}>Word with tracked changes</Menu.Item>
          </>
        ) : (
          (["pdf", "csv"] as const).map((format) => (
            <Menu.Item key={format} onClick={() => session.save().then(() => saveReport([session.id], [], format))}>
              Level report ({format.toUpperCase()})
            </Menu.Item>
          ))
        )}
      </Menu.Dropdown>
    </Menu>
  );
}
