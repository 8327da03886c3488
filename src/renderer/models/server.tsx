import { PasswordInput, Stack, Switch, Text, TextInput } from "@mantine/core";
import { type ChangeEvent, type ReactNode, useState } from "react";
import type { Server } from "../../core/settings.ts";
import { changeSettings, useApp } from "../state/app.ts";

/** The address can change only while the server is not in use, so text never goes to a half-typed one. */
export function ServerForm(): ReactNode {
  const settings = useApp((state) => state.settings);
  const [server, setServer] = useState(settings?.server ?? { address: "", model: "", key: "" });
  const field = (name: keyof Server) => ({
    value: server[name],
    disabled: settings?.useServer,
    onChange: (event: ChangeEvent<HTMLInputElement>) =>
      setServer({ ...server, [name]: event.currentTarget.value.trim() }),
  });
  return (
    <Stack gap="xs">
      <Text size="sm">
        Any OpenAI-compatible server will do, such as llama-server, Ollama or vLLM. Levels and facts are still checked
        on this computer.
      </Text>
      <TextInput label="Address" placeholder="http://server.school.example:8080/v1" {...field("address")} />
      <TextInput label="Model name" {...field("model")} />
      <PasswordInput label="Key, if it needs one" {...field("key")} />
      <Switch
        label="Send my texts to this server to simplify them"
        checked={settings?.useServer}
        disabled={!server.address}
        onChange={(event) => changeSettings({ server, useServer: event.currentTarget.checked })}
      />
    </Stack>
  );
}
