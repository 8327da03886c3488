import { Button, Group, Paper, Select, Slider, Stack, Switch, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { type ReactNode, useMemo, useState } from "react";

import { DEFAULT_DIALS, DIAL_RANGES, type Dials, withDial } from "../../core/controlled/settings.ts";
import { blocksOf, topicOf } from "../../core/document/block.ts";
import { unitsOf } from "../../core/simplify/unit.ts";
import { sliceOf } from "../../core/text/span.ts";
import { engine } from "../engine.ts";
import { changeSettings, useApp } from "../state/app.ts";
import { type Session, useSession } from "../state/session.ts";
import { useAnswer } from "../use-answer.ts";
import { Difference } from "../version/difference.tsx";

const DIALS: { name: keyof Dials; label: string; ends: [string, string] }[] = [
  { name: "words", label: "Length", ends: ["Shorter", "Longer"] },
  { name: "likeness", label: "Rewording", ends: ["A lot", "None"] },
  { name: "rarity", label: "Word difficulty", ends: ["Easier", "The same"] },
  { name: "depth", label: "Sentence depth", ends: ["Flatter", "The same"] },
];
const MOST_SENTENCES = 40;

function Preview({ session, dials }: { session: Session; dials: Dials }): ReactNode {
  const { doc, topic, preset, keep } = useSession(session, "doc", "topic", "preset", "keep");
  const sentences = useMemo(() => {
    const prose = blocksOf(doc)
      .filter(({ kind }) => kind === "prose")
      .slice(0, MOST_SENTENCES);
    return [...new Set(prose.flatMap(({ text }) => unitsOf(text).map((span) => sliceOf(text, span))))].slice(
      0,
      MOST_SENTENCES,
    );
  }, [doc]);
  const [chosen, setChosen] = useState<string | null>(null);
  const sentence = chosen ?? sentences.find((text) => text.length > 110) ?? sentences[0];
  const [settled] = useDebouncedValue(dials, 80);
  const shown = useAnswer(async () => {
    const request = { sentence, dials: settled, topic: topic ?? topicOf(blocksOf(doc)), preset, keep };
    return sentence ? { before: sentence, after: await engine.preview(request) } : undefined;
  }, [sentence, settled, topic, preset, keep, doc]);
  if (!sentence) return <Text size="sm">Type or open a text to try the dials on one of its sentences.</Text>;
  return (
    <>
      <Select
        label="Try them on"
        size="xs"
        data={sentences}
        value={sentence}
        onChange={setChosen}
        allowDeselect={false}
      />
      <Paper withBorder p="sm" mih={150} role="status" data-testid="preview">
        <p className="words">{shown && <Difference {...shown} />}</p>
        {shown && shown.before === shown.after && (
          <Text size="sm" className="quiet">
            No safe change at these settings.
          </Text>
        )}
      </Paper>
    </>
  );
}

/** The built-in rewriter's dials, with their effect on one sentence. */
export function DialPanel({ session }: { session: Session }): ReactNode {
  const settings = useApp((state) => state.settings);
  const [dials, setDials] = useState(settings?.dials ?? DEFAULT_DIALS);
  function reset(): void {
    setDials(DEFAULT_DIALS);
    changeSettings({ dials: DEFAULT_DIALS });
  }
  return (
    <Stack gap="sm">
      <Group justify="space-between">
        <Text size="sm" fw={600}>
          The built-in rewriter's dials
        </Text>
        <Button size="compact-xs" variant="subtle" onClick={reset}>
          Reset
        </Button>
      </Group>
      {DIALS.map(({ name, label, ends }) => (
        <div key={name} className="dial">
          <Text size="sm">{label}</Text>
          <small className="quiet">{ends[0]}</small>
          <Slider
            thumbLabel={label}
            label={null}
            min={DIAL_RANGES[name][0]}
            max={DIAL_RANGES[name][1]}
            step={0.01}
            value={dials[name]}
            onChange={(value) => setDials(withDial(dials, name, value))}
            onChangeEnd={(value) => changeSettings({ dials: withDial(dials, name, value) })}
          />
          <small className="quiet">{ends[1]}</small>
        </div>
      ))}
      <Preview session={session} dials={dials} />
      <Switch
        label="Simplify with these dials"
        description="The built-in rewriter then treats every sentence alike. Otherwise Rungs turns the dials itself to reach the target."
        checked={settings?.useDials}
        onChange={(event) => changeSettings({ useDials: event.currentTarget.checked })}
      />
    </Stack>
  );
}
