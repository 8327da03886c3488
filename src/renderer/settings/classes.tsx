import { Button, Group, MultiSelect, Select, type SelectProps, Stack, TagsInput, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { TARGETS } from "../../core/levels/target.ts";
import { MOST_VERSIONS } from "../../core/print/pack.ts";
import { fold } from "../../core/text/word.ts";
import { plural } from "../../core/units.ts";
import { engine } from "../engine.ts";
import { chooseFiles, upload } from "../files.ts";
import { SavedInput } from "../saved-input.tsx";
import { changeGroup, changeSettings, useApp, useGroup, useSettings } from "../state/app.ts";
import { TARGET_GROUPS } from "../targets.ts";

const NONE = "none";
const SHOWN_WORDS = 30;

export function ClassSelect(props: SelectProps): ReactNode {
  const [classes, classId] = [useSettings((settings) => settings.classes), useSettings((settings) => settings.classId)];
  async function choose(id: string | null): Promise<void> {
    const chosen = classes.find((one) => one.id === id);
    await changeSettings({ classId: chosen?.id ?? null });
    const { session } = useApp.getState();
    if (session && chosen?.targets.length && !chosen.targets.includes(session.store.getState().target))
      await session.configure({ target: chosen.targets[0] });
  }
  const data = [
    { value: NONE, label: "No class" },
    ...classes.map(({ id, name }) => ({ value: id, label: name || "Unnamed class" })),
  ];
  return <Select {...props} data={data} value={classId ?? NONE} onChange={choose} />;
}

export const PackLevels = (): ReactNode => (
  <MultiSelect
    label="Levels"
    description={`Up to ${MOST_VERSIONS}, one for each handout of a class pack.`}
    maxValues={MOST_VERSIONS}
    data={TARGET_GROUPS}
    value={useGroup("targets")}
    onChange={(chosen) => changeGroup({ targets: TARGETS.filter((target) => chosen.includes(target)) })}
  />
);

function KnownWords(): ReactNode {
  const known = useGroup("known");
  const earlier = known.slice(0, -SHOWN_WORDS);
  const set = (words: string[]) => changeGroup({ known: [...new Set(words)] });
  async function load(): Promise<void> {
    const [file] = await chooseFiles({ accept: ".txt,.csv,.tsv" });
    if (file) await set([...known, ...(await engine.readWordList(await upload(file)))]);
  }
  return (
    <div>
      <TagsInput
        label="Words the class knows"
        description={`These are never marked as hard.${earlier.length ? ` The last ${SHOWN_WORDS} of ${plural(known.length, "word")} are shown.` : ""}`}
        placeholder="Type a word, then Enter"
        value={known.slice(-SHOWN_WORDS)}
        onChange={(words) => set([...earlier, ...words.map(fold)])}
      />
      <Group gap="xs" mt={6}>
        <Button size="xs" variant="default" onClick={load}>
          Load a word list
        </Button>
        {known.length > 0 && (
          <Button
            size="xs"
            variant="subtle"
            onClick={() => confirm("Forget all the words that this class knows?") && set([])}
          >
            Forget them all
          </Button>
        )}
      </Group>
    </div>
  );
}

export function Classes(): ReactNode {
  const { classes, classId, targets } = useSettings((settings) => settings);
  const chosen = classes.find(({ id }) => id === classId);
  function add(): void {
    const profile = { id: crypto.randomUUID(), name: `Class ${classes.length + 1}`, targets, known: [], keep: [] };
    changeSettings({ classes: [...classes, profile], classId: profile.id });
  }
  function rename(name: string): void {
    const now = useApp.getState().settings?.classes ?? [];
    changeSettings({ classes: now.map((one) => (one.id === classId ? { ...one, name } : one)) });
  }
  const remove = () =>
    confirm(`Delete “${chosen?.name}” and its word lists?`) &&
    changeSettings({ classes: classes.filter((one) => one !== chosen), classId: null });
  return (
    <Stack gap="sm">
      <Text size="sm" className="quiet">
        Each class has its own levels and words. Those of the class that you choose hold for every text.
      </Text>
      <Group align="flex-end" gap="xs">
        <ClassSelect label="Class" flex={1} />
        {chosen && <SavedInput key={chosen.id} label="Name" flex={1} defaultValue={chosen.name} onSave={rename} />}
        {chosen && (
          <Button variant="default" onClick={remove}>
            Delete
          </Button>
        )}
        <Button variant="default" onClick={add}>
          New class
        </Button>
      </Group>
      <PackLevels />
      <TagsInput
        label="Words to keep in every text"
        placeholder="Type a word, then Enter"
        value={useGroup("keep")}
        onChange={(keep) => changeGroup({ keep })}
      />
      <KnownWords />
    </Stack>
  );
}
