import { ActionIcon, Grid, Modal, Radio, Stack, Switch, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconAdjustmentsHorizontal } from "@tabler/icons-react";
import type { ReactNode } from "react";

import { blocksOf, topicOf } from "../../core/document/block.ts";
import type { Effort, Method } from "../../core/simplify/recipe.ts";
import { changeSettings, hasModel, useApp } from "../state/app.ts";
import { type Session, useSession } from "../state/session.ts";
import { DialPanel } from "./dials.tsx";

const EFFORTS: Record<Effort, [string, string]> = {
  quick: ["Quick", "One try for each hard sentence."],
  standard: ["Standard", "Tries again until the level is reached."],
  thorough: ["Thorough", "Minutes for each paragraph."],
};
const METHODS: Record<Method, string> = {
  hybrid: "Every way together (best)",
  paragraph: "Whole paragraphs",
  sentence: "Sentence by sentence",
  controlled: "The built-in rewriter alone",
};

function Choices({ session }: { session: Session }): ReactNode {
  const settings = useApp((state) => state.settings);
  const builtInOnly = useApp((state) => !hasModel(state) || !!state.settings?.useDials);
  const { doc, topic, preset } = useSession(session, "doc", "topic", "preset");
  return (
    <Stack>
      <Radio.Group
        label="Rewrite"
        value={builtInOnly ? "controlled" : settings?.method}
        onChange={(method) => changeSettings({ method: method as Method })}
      >
        {Object.entries(METHODS).map(([value, label]) => (
          <Radio key={value} value={value} label={label} mt={6} disabled={builtInOnly && value !== "controlled"} />
        ))}
      </Radio.Group>
      {!builtInOnly && settings?.method !== "controlled" && (
        <Radio.Group
          label="Effort"
          value={settings?.effort}
          onChange={(effort) => changeSettings({ effort: effort as Effort })}
        >
          {Object.entries(EFFORTS).map(([value, [label, description]]) => (
            <Radio key={value} value={value} label={label} description={description} mt={6} />
          ))}
        </Radio.Group>
      )}
      <TextInput
        label="Topic"
        description="Tells the built-in rewriter what the text is about."
        value={topic ?? topicOf(blocksOf(doc))}
        onChange={(event) => session.configure({ topic: event.currentTarget.value })}
      />
      <Switch
        label="Science and medicine"
        description="Keeps and explains technical terms, spells out abbreviations, and keeps hedges, statistics and citations."
        checked={preset === "science"}
        onChange={(event) => session.configure({ preset: event.currentTarget.checked ? "science" : "general" })}
      />
      <Switch
        label="Explain kept words in brackets"
        checked={settings?.explain}
        onChange={(event) => changeSettings({ explain: event.currentTarget.checked })}
      />
    </Stack>
  );
}

export function Options({ session }: { session: Session }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <ActionIcon variant="default" size="input-sm" aria-label="Rewriting options" onClick={open}>
        <IconAdjustmentsHorizontal size={18} />
      </ActionIcon>
      <Modal opened={opened} onClose={close} title="Rewriting options" size={920}>
        <Grid gap="xl">
          <Grid.Col span={5}>
            <Choices session={session} />
          </Grid.Col>
          <Grid.Col span={7}>
            <DialPanel session={session} />
          </Grid.Col>
        </Grid>
      </Modal>
    </>
  );
}
