import { Accordion, Button, FileButton, Group, Select, Stack, Table, TagsInput, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { Genre } from "../../core/levels/genre.ts";
import { evidenceOf, type SearchStep } from "../../core/levels/search.ts";
import { FORMULA_NAMES, type Formulas } from "../../core/metrics/formulas.ts";
import { plural } from "../../core/units.ts";
import { engine, upload } from "../engine.ts";
import { changeSettings, useApp } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { Summary } from "./summary.tsx";

const GENRE_NAMES: Record<Genre, string> = { informational: "Informational", literary: "Literary", verse: "Verse" };

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Accordion.Item value={title}>
      <Accordion.Control px={0} fz="sm">
        {title}
      </Accordion.Control>
      <Accordion.Panel>
        <Stack gap="xs">{children}</Stack>
      </Accordion.Panel>
    </Accordion.Item>
  );
}

function Evidence({ steps }: { steps: SearchStep[] }): ReactNode {
  const titles = (grade: number, relation: string, list: string[]): ReactNode =>
    list.length > 0 && (
      <Text size="xs">
        <b>
          {relation} than these grade {grade} texts:
        </b>{" "}
        {list.join("; ")}
      </Text>
    );
  return (
    <>
      <Text size="sm">{evidenceOf(steps)}.</Text>
      {steps.slice(-2).map(({ grade, easier, harder }) => (
        <Stack key={grade} gap={4}>
          {titles(grade, "Harder", easier)}
          {titles(grade, "Easier", harder)}
        </Stack>
      ))}
    </>
  );
}

function KnownWords(): ReactNode {
  const known = useApp((state) => state.settings?.known) ?? [];
  async function load(file: File | null): Promise<void> {
    if (file)
      await changeSettings({ known: [...new Set([...known, ...(await engine.readWordList(await upload(file)))])] });
  }
  return (
    <>
      <Text size="sm">
        {known.length
          ? `Your class knows ${plural(known.length, "word")}. These are never marked as hard.`
          : "Load a list, as text or CSV, and its words are not marked as hard."}
      </Text>
      <Group gap="xs">
        <FileButton key={known.length} onChange={load} accept=".txt,.csv,.tsv">
          {(props) => (
            <Button {...props} size="xs" variant="default">
              Load a word list
            </Button>
          )}
        </FileButton>
        {known.length > 0 && (
          <Button
            size="xs"
            variant="subtle"
            onClick={() => confirm("Forget all the words that your class knows?") && changeSettings({ known: [] })}
          >
            Forget them
          </Button>
        )}
      </Group>
    </>
  );
}

/** Beside the original: its level, and what lies behind that. */
export function LevelPanel({ session }: { session: Session }): ReactNode {
  const { assessment, target, genre, keep } = useStore(session.store);
  const { level, formulas, counts } = assessment ?? {};
  return (
    <Stack className="panel" gap="md">
      <Summary title="Reading level" assessment={assessment} target={target} />
      <Text size="xs" className="quiet key">
        <span className="harder">Tinted</span> sentences are above the target. Click an{" "}
        <span className="phrase">underlined phrase</span> to see why it is hard. A paragraph often rates above each of
        its sentences, as exam texts do.
      </Text>
      <TagsInput
        label="Words to keep"
        description="Rewrites never replace these."
        placeholder="Type a word, then Enter"
        value={keep}
        onChange={(terms) => session.configure({ keep: terms })}
      />
      <Accordion multiple styles={{ content: { paddingInline: 0 } }}>
        {level && (
          <Section title="Why this grade">
            <Select
              label="Kind of text"
              size="xs"
              allowDeselect={false}
              value={genre ?? "found"}
              data={[
                {
                  value: "found",
                  label:
                    genre || !assessment?.genre
                      ? "Let Rungs decide"
                      : `${GENRE_NAMES[assessment.genre]} (found by Rungs)`,
                },
                ...Object.entries(GENRE_NAMES).map(([value, label]) => ({ value, label })),
              ]}
              onChange={(value) => session.configure({ genre: value === "found" ? null : (value as Genre) })}
            />
            <Evidence steps={level.steps} />
          </Section>
        )}
        {level && counts && (
          <Section title="Classic formulas">
            <Text size="sm">
              {plural(counts.words, "word")} in {plural(counts.sentences, "sentence")}.{" "}
              {!formulas && "Formulas count sentence length, which says nothing about verse."}
            </Text>
            {formulas && (
              <Table
                fz="sm"
                verticalSpacing={2}
                data={{
                  body: Object.entries(FORMULA_NAMES).map(([key, name]) => [
                    name,
                    formulas[key as keyof Formulas].toFixed(1),
                  ]),
                }}
              />
            )}
          </Section>
        )}
        <Section title="Words the class knows">
          <KnownWords />
        </Section>
      </Accordion>
    </Stack>
  );
}
