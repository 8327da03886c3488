import { Button, Checkbox, Group, Paper, TextInput } from "@mantine/core";
import { type ReactNode, useState } from "react";
import type { InstalledModel } from "../../core/api.ts";
import { sizeLabel } from "../../core/units.ts";
import { desktop, engine } from "../engine.ts";
import { refreshModels } from "../state/app.ts";

export function Installed({
  model: { name, bytes, path, selected, owned, problem },
}: {
  model: InstalledModel;
}): ReactNode {
  async function remove(): Promise<void> {
    if (!owned || confirm(`Delete ${name} from this computer? You can download it again.`))
      await engine.removeModel(name).then(refreshModels);
  }
  return (
    <Paper withBorder p="md">
      <Group justify="space-between" wrap="nowrap">
        <Checkbox
          label={`Use ${name}`}
          description={problem ? undefined : owned ? sizeLabel(bytes) : `${sizeLabel(bytes)}, in ${path}`}
          error={problem}
          checked={selected}
          onChange={() => engine.selectModel({ name, selected: !selected }).then(refreshModels)}
        />
        <Button size="xs" variant="default" flex="none" onClick={remove}>
          Remove
        </Button>
      </Group>
    </Paper>
  );
}

/** For a computer with no network. A browser cannot tell where a file is, so there the path is typed. */
export function AddModel(): ReactNode {
  const [path, setPath] = useState("");
  const [error, setError] = useState<string>();
  async function add(chosen?: string): Promise<void> {
    if (!chosen) return;
    try {
      await engine.addModels(chosen);
      setPath("");
      setError(undefined);
      await refreshModels();
    } catch (message) {
      setError(String(message));
    }
  }
  return (
    <Paper withBorder p="md">
      <TextInput
        label="Already have a model?"
        description="Give the path of a .gguf file, or of a folder with some in it. The files stay where they are."
        value={path}
        error={error}
        onChange={(event) => setPath(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && add(path)}
      />
      <Group gap="xs" mt="xs">
        <Button size="xs" variant="default" disabled={!path.trim()} onClick={() => add(path)}>
          Add
        </Button>
        {desktop &&
          (["file", "folder"] as const).map((kind) => (
            <Button key={kind} size="xs" variant="default" onClick={() => desktop?.choosePath(kind).then(add)}>
              Choose a {kind}…
            </Button>
          ))}
      </Group>
    </Paper>
  );
}
