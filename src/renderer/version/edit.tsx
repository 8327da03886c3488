import { Button, Group, Stack, Textarea } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { type ReactNode, useEffect, useRef } from "react";

interface Props {
  text: string;
  onSave(text: string): Promise<void>;
  onClose(): void;
}

/** Leaving the box in any way but Cancel saves it, so that typed words are not lost. */
export function EditBox({ text, onSave, onClose }: Props): ReactNode {
  const unsaved = useRef<() => Promise<void>>(undefined);
  async function flush(): Promise<void> {
    const write = unsaved.current;
    unsaved.current = undefined;
    await write?.().catch((error) => {
      unsaved.current ??= write;
      throw error;
    });
  }
  const save = (): Promise<void> => flush().then(onClose);
  function cancel(): void {
    unsaved.current = undefined;
    onClose();
  }
  useWindowEvent("beforeunload", flush);
  useEffect(() => () => void unsaved.current?.(), []);
  return (
    <Stack
      gap={6}
      mt={6}
      onBlur={({ currentTarget, relatedTarget }) =>
        currentTarget.contains(relatedTarget) || !document.hasFocus() || save()
      }
    >
      <Textarea
        aria-label="Your wording"
        classNames={{ input: "words" }}
        autosize
        autoFocus
        defaultValue={text}
        onChange={({ currentTarget: { value } }) => {
          unsaved.current = () => onSave(value.trim());
        }}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          save();
        }}
      />
      <Group gap={6} justify="flex-end" onMouseDown={(event) => event.preventDefault()}>
        <Button size="xs" variant="default" onClick={cancel}>
          Cancel
        </Button>
        <Button size="xs" onClick={save}>
          Use my wording
        </Button>
      </Group>
    </Stack>
  );
}
