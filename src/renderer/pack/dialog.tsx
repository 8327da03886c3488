import { Button, Checkbox, Group, Input, Modal, Radio, SegmentedControl, Stack, Tabs, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { type ReactNode, useState } from "react";
import type { PrintFormat } from "../../core/document/kind.ts";
import { targetLabel } from "../../core/levels/target.ts";
import type { Paper } from "../../core/print/paper.ts";
import { useCommand } from "../commands.tsx";
import { engine } from "../engine.ts";
import { nameOf } from "../export.tsx";
import { download } from "../files.ts";
import { Simplifying } from "../progress.tsx";
import { SavedInput } from "../saved-input.tsx";
import { PackLevels } from "../settings/classes.tsx";
import { changeSettings, useGroup, useSettings } from "../state/app.ts";
import { useBusy } from "../state/jobs.ts";
import { type Session, useSession } from "../state/session.ts";
import { WordBank } from "./bank.tsx";
import { Questions } from "./questions.tsx";

const FORMATS = [
  { value: "pdf", label: "PDF" },
  { value: "docx", label: "Word" },
  { value: "html", label: "Web page" },
];

function PaperChoices(): ReactNode {
  const paper = useSettings((settings) => settings.paper);
  const change = (changes: Partial<Paper>) => changeSettings({ paper: { ...paper, ...changes } });
  return (
    <Input.Wrapper label="Paper" labelElement="div">
      <Group mt={4}>
        <SegmentedControl
          size="xs"
          aria-label="Paper size"
          data={["A4", "Letter"]}
          value={paper.size}
          onChange={(size) => change({ size: size as Paper["size"] })}
        />
        <Checkbox
          label="Large print"
          checked={paper.largePrint}
          onChange={() => change({ largePrint: !paper.largePrint })}
        />
        <Checkbox
          label="Dyslexia-friendly font and spacing"
          checked={paper.dyslexiaFriendly}
          onChange={() => change({ dyslexiaFriendly: !paper.dyslexiaFriendly })}
        />
      </Group>
    </Input.Wrapper>
  );
}

/** Makes the handouts, and first any version that they need. */
export function PackDialog({ session }: { session: Session }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const { credit, target } = useSession(session, "credit", "target");
  const [levels, busy] = [useGroup("targets"), useBusy()];
  const [kind, setKind] = useState("levels");
  const [format, setFormat] = useState<PrintFormat>("pdf");
  const [state, setState] = useState<"making" | "made">();
  useCommand("pack", () => session.save().then(open));

  async function make(): Promise<void> {
    const targets = kind === "levels" ? levels : [];
    let made = false;
    setState("making");
    try {
      for (const level of targets) if (!(await session.simplify({ target: level }))) return;
      const file = await engine.exportPack({ documentId: session.id, targets, format });
      download(`${nameOf(session)} (${targets.length ? "class pack" : "with glosses"})`, format, file);
      made = true;
    } finally {
      setState(made ? "made" : undefined);
    }
  }

  return (
    <Modal opened={opened} onClose={close} title="Class pack" size={740} yOffset={24}>
      <Tabs defaultValue="handouts" keepMounted={false} variant="default">
        <Tabs.List mb="md">
          <Tabs.Tab value="handouts">Handouts</Tabs.Tab>
          <Tabs.Tab value="bank">Word bank</Tabs.Tab>
          <Tabs.Tab value="questions">Questions</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="handouts" className="pack-tab">
          <Stack>
            <Radio.Group value={kind} onChange={setKind} aria-label="Kind of pack">
              <Radio
                value="levels"
                label="Look-alike handouts at several levels"
                description="With a teacher’s sheet. They take each suggestion that you have not rejected, except flagged ones that you have not accepted."
              />
              <Radio
                mt="xs"
                value="glosses"
                label="The original with margin glosses"
                description={`Nothing is rewritten. Words that are hard at ${targetLabel(target)} are explained beside the text.`}
              />
            </Radio.Group>
            {kind === "levels" && <PackLevels />}
            <SavedInput
              label="Source credit"
              placeholder="Where the text comes from"
              defaultValue={credit}
              onSave={(words) => session.configure({ credit: words })}
            />
            <PaperChoices />
          </Stack>
        </Tabs.Panel>
        <Tabs.Panel value="bank" className="pack-tab">
          <WordBank session={session} />
        </Tabs.Panel>
        <Tabs.Panel value="questions" className="pack-tab">
          <Questions session={session} />
        </Tabs.Panel>
      </Tabs>
      <Group mt="md" wrap="nowrap">
        <div style={{ flex: 1 }}>
          {busy ? (
            <Simplifying documentId={session.id} />
          ) : (
            <Text size="sm" role="status">
              {state === "made" ? "The pack is ready. Read it before you print it." : state && "Laying out the pages…"}
            </Text>
          )}
        </div>
        {!busy && (
          <>
            <SegmentedControl
              size="xs"
              aria-label="Kind of file"
              data={FORMATS}
              value={format}
              onChange={(next) => setFormat(next as PrintFormat)}
            />
            <Button
              data-autofocus
              loading={state === "making"}
              disabled={kind === "levels" && !levels.length}
              onClick={make}
            >
              Make the pack
            </Button>
          </>
        )}
      </Group>
    </Modal>
  );
}
