import { Stack, Tabs, TagsInput, Text } from "@mantine/core";
import { type ReactNode, useMemo, useState } from "react";
import { reviewList } from "../../core/phrases/marked.ts";
import { useAudience } from "../editor/audience.ts";
import { goTo } from "../editor/places.ts";
import { type Session, useSession } from "../state/session.ts";
import { Details } from "./details.tsx";
import { PhraseList } from "./phrases.tsx";
import { Profile, Shares } from "./pictures.tsx";
import { Summary } from "./summary.tsx";

/** Beside the original: its level, and what makes it hard. */
export function LevelPanel({ session }: { session: Session }): ReactNode {
  const { assessment, target, keep, editor } = useSession(session, "assessment", "target", "keep", "editor");
  const audience = useAudience(session);
  const items = useMemo(() => assessment && reviewList(assessment.blocks, audience), [assessment, audience]);
  const [tab, setTab] = useState<string | null>("level");
  return (
    <Tabs
      component="aside"
      className="panel"
      aria-label="Level"
      value={tab}
      onChange={setTab}
      keepMountedMode="display-none"
    >
      <Tabs.List grow mb="md" mt={-8}>
        <Tabs.Tab value="level">Level</Tabs.Tab>
        <Tabs.Tab value="phrases">Hard phrases{items && ` (${items.length})`}</Tabs.Tab>
      </Tabs.List>
      <Tabs.Panel value="level">
        <Stack gap="md">
          <Summary title="Reading level" assessment={assessment} target={target} />
          {assessment?.level && (
            <>
              <Profile blocks={assessment.blocks} target={target} onPick={(id) => editor && goTo(editor, id)} />
              <Shares texts={[assessment]} />
            </>
          )}
          <TagsInput
            label="Words to keep"
            placeholder="Rewrites never replace these"
            value={keep}
            onChange={(terms) => session.configure({ keep: terms })}
          />
          <Text size="xs" className="quiet">
            <span className="harder">Tinted</span> sentences are above the target. Click an{" "}
            <span className="phrase">underlined phrase</span> for help. A paragraph often rates above its sentences.
          </Text>
          <Details session={session} />
        </Stack>
      </Tabs.Panel>
      <Tabs.Panel value="phrases">
        <PhraseList session={session} items={items} onStep={() => setTab("phrases")} />
      </Tabs.Panel>
    </Tabs>
  );
}
