import { Kbd, Modal, Table } from "@mantine/core";
import { useDisclosure, useHotkeys, useOs, useWindowEvent } from "@mantine/hooks";
import type { ReactNode } from "react";
import { COMMANDS, type Command } from "../core/commands.ts";
import { desktop } from "./engine.ts";

export const runCommand = (command: Command): boolean => dispatchEvent(new CustomEvent("command", { detail: command }));

/** Answers a command from a menu, a key or a button, for as long as the component is shown. */
export function useCommand(command: Command, action: (() => unknown) | false): void {
  useWindowEvent("command", (event) => (event as CustomEvent).detail === command && action && action());
}

const EDITING = [
  ["Reach the actions for a hard phrase", "Tab"],
  ["Undo, in the text or in a version", "mod+Z"],
];

/** Binds the keys where no menu does, and lists them on request. */
export function Shortcuts(): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const mod = useOs() === "macos" ? "⌘" : "Ctrl";
  const commands = Object.entries(COMMANDS);
  useHotkeys(desktop ? [] : commands.map(([name, { keys }]) => [keys, () => runCommand(name as Command)]), [], true);
  useCommand("shortcuts", open);
  // A browser keeps this one for itself.
  const rows = [
    ...commands.flatMap(([name, { label, keys }]) => (desktop || name !== "new" ? [[label, keys]] : [])),
    ...EDITING,
  ];
  return (
    <Modal opened={opened} onClose={close} title="Keyboard shortcuts" size={480} yOffset={16}>
      <Table
        verticalSpacing={3}
        data={{ body: rows.map(([label, keys]) => [label, <Kbd key={keys}>{keys.replace("mod", mod)}</Kbd>]) }}
      />
    </Modal>
  );
}
