import { Button, Group, Stack, Textarea } from "@mantine/core";
import { type ReactNode, useState } from "react";

interface Props {
  text: string;
  onSave(text: string): Promise<void>;
  onClose(): void;
}

/** Leaving the box saves it, so that typed words are not lost to a click elsewhere. */
export function EditBox({ text, onSave, onClose }: Props): ReactNode {
  const [[first, value], setValue] = useState([text, text]);
  const [saving, setSaving] = useState(false);
  async function save(): Promise<void> {
    if (saving) return;
    setSaving(true);
    if (value !== first) await onSave(value.trim()).finally(() => setSaving(false));
    onClose();
  }
  return (
    <Stack
      gap={6}
      mt={6}
      onBlur={({ currentTarget, relatedTarget }) => currentTarget.contains(relatedTarget) || save()}
    >
      <Textarea
        aria-label="Your wording"
        classNames={{ input: "words" }}
        autosize
        autoFocus
        value={value}
        onChange={(event) => setValue([first, event.currentTarget.value])}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey) return;
          event.preventDefault();
          save();
        }}
      />
      <Group gap={6} justify="flex-end" onMouseDown={(event) => event.preventDefault()}>
        <Button size="xs" variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button size="xs" onClick={save}>
          Use my wording
        </Button>
      </Group>
    </Stack>
  );
}
