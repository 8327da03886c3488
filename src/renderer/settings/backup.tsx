import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { type ReactNode, useState } from "react";
import { dateLabel, plural } from "../../core/units.ts";
import { engine } from "../engine.ts";
import { chooseFiles, download, upload } from "../files.ts";
import { changeSettings, libraryChanged, refreshSettings, useApp, useSettings } from "../state/app.ts";

async function restore(file?: File): Promise<void> {
  const added = await engine.restoreBackup(file && (await upload(file)));
  await Promise.all([libraryChanged(), refreshSettings()]);
  notifications.show({
    message: added
      ? `Added ${plural(added, "text")} to the library.`
      : "The library already has every text in this backup.",
  });
}

export function Backup(): ReactNode {
  const [working, setWorking] = useState(false);
  async function save(): Promise<void> {
    setWorking(true);
    await useApp.getState().session?.save();
    download(`Rungs library ${new Date().toISOString().slice(0, 10)}`, "rungs", await engine.backUp());
  }
  return (
    <Stack gap="sm">
      <Text size="sm" className="quiet">
        A backup is one file with all your texts, versions and classes. Restoring adds what is missing and replaces
        nothing.
      </Text>
      <Group gap="xs">
        <Button variant="default" loading={working} onClick={() => save().finally(() => setWorking(false))}>
          Back up the library
        </Button>
        <Button variant="default" onClick={() => chooseFiles({}).then(([file]) => file && restore(file))}>
          Restore from a backup
        </Button>
      </Group>
    </Stack>
  );
}

/** Shown after a start on which the library was found damaged. */
export function DamageDialog(): ReactNode {
  const damage = useSettings((settings) => settings.damage);
  const close = () => changeSettings({ damage: null });
  if (!damage) return null;
  return (
    <Modal opened onClose={close} closeOnClickOutside={false} title="Your library was damaged">
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        Rungs has started a new one, and kept the damaged file as {damage.keptAs}.{" "}
        {damage.backup
          ? `There is an automatic backup from ${dateLabel(damage.backedUpAt)}.`
          : "If you have a backup, you can restore it in Settings."}
      </Text>
      <Group justify="flex-end" mt="md" gap="xs">
        <Button variant="default" onClick={close}>
          Start afresh
        </Button>
        {damage.backup && <Button onClick={() => restore()}>Restore the backup</Button>}
      </Group>
    </Modal>
  );
}
