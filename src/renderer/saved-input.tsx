import { TextInput, type TextInputProps } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import type { ReactNode } from "react";

const SAVE_MS = 400;

/** A field that saves as the user types, and when it is left or closed. */
export function SavedInput({ onSave, ...props }: TextInputProps & { onSave(value: string): unknown }): ReactNode {
  const save = useDebouncedCallback(onSave, { delay: SAVE_MS, flushOnUnmount: true });
  return <TextInput {...props} onChange={(event) => save(event.currentTarget.value)} onBlur={() => save.flush()} />;
}
