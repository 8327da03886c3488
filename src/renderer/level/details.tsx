import { Accordion, Select, Stack, Table, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { Genre } from "../../core/levels/genre.ts";
import { evidenceOf, type SearchStep } from "../../core/levels/search.ts";
import { FORMULA_NAMES } from "../../core/metrics/formulas.ts";
import { FORMULA_KEYS } from "../../core/print/report.ts";
import { plural } from "../../core/units.ts";
import { type Session, useSession } from "../state/session.ts";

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

/** What lies behind the original's level. */
export function Details({ session }: { session: Session }): ReactNode {
  const { assessment, genre } = useSession(session, "assessment", "genre");
  if (!assessment?.level) return null;
  const { level, formulas, counts, genre: found } = assessment;
  const kinds = [
    { value: "found", label: genre || !found ? "Let Rungs decide" : `${GENRE_NAMES[found]} (found by Rungs)` },
    ...Object.entries(GENRE_NAMES).map(([value, label]) => ({ value, label })),
  ];
  return (
    <Accordion multiple styles={{ content: { paddingInline: 0 } }}>
      <Section title="Why this grade">
        <Select
          label="Kind of text"
          size="xs"
          value={genre ?? "found"}
          data={kinds}
          onChange={(value) => session.configure({ genre: value === "found" ? null : (value as Genre) })}
        />
        <Evidence steps={level.steps} />
      </Section>
      <Section title="Classic formulas">
        <Text size="sm">
          {plural(counts.words, "word")} in {plural(counts.sentences, "sentence")}.{" "}
          {!formulas && "Formulas count sentence length, which says nothing about verse."}
        </Text>
        {formulas && (
          <Table
            fz="sm"
            verticalSpacing={2}
            data={{ body: FORMULA_KEYS.map((key) => [FORMULA_NAMES[key], formulas[key].toFixed(1)]) }}
          />
        )}
      </Section>
    </Accordion>
  );
}
