import {
  Button,
  Group,
  Menu,
  SegmentedControl,
  Select,
  Skeleton,
  Stack,
  Table,
  Text,
  TextInput,
  Title,
  VisuallyHidden,
} from "@mantine/core";
import { IconChevronDown, IconFolder, IconSearch } from "@tabler/icons-react";
import { type ReactNode, useEffect, useState } from "react";
import { CEFR } from "../../core/levels/scale.ts";
import type { Query } from "../../core/library.ts";
import { plural } from "../../core/units.ts";
import { runCommand } from "../commands.tsx";
import { engine } from "../engine.ts";
import { libraryChanged, useApp } from "../state/app.ts";
import { useAnswer } from "../use-answer.ts";
import { deleteForGood, Entry } from "./entry.tsx";
import { saveReport } from "./report.ts";

const PAGE = 30;
const SORTS = [
  { value: "recent", label: "Newest first" },
  { value: "title", label: "By title" },
  { value: "easiest", label: "Easiest first" },
  { value: "hardest", label: "Hardest first" },
];

/** While the library is shown, grades the texts that are new or have changed, one at a time. */
function useGrading(recent: unknown): void {
  const next = useAnswer(() => engine.listDocuments({ ungraded: true, limit: 1 }), [recent])?.documents[0]?.id;
  useEffect(() => {
    if (next) engine.gradeDocument(next).then(libraryChanged);
  }, [next]);
}

function emptyMessage({ words, level, trashed }: Query): string {
  if (words || level) return "No text matches. Try other words, or another level.";
  return trashed ? "The trash is empty." : "There are no texts yet. Open a file, or grade a folder.";
}

export function LibraryPage(): ReactNode {
  const recent = useApp((state) => state.recent);
  const [query, setQuery] = useState<Query & { limit: number }>({
    words: "",
    sort: "recent",
    trashed: false,
    limit: PAGE,
  });
  const change = (changes: Query): void => setQuery({ ...query, limit: PAGE, ...changes });
  const listing = useAnswer(async () => ({ ...(await engine.listDocuments(query)), query }), [query, recent]);
  const allIds = async (): Promise<string[]> =>
    (await engine.listDocuments({ ...query, limit: undefined })).documents.map(({ id }) => id);
  useGrading(recent);
  return (
    <main className="sheet">
      <Stack className="wide">
        <Group>
          <Title size="h2">Library</Title>
          <SegmentedControl
            size="xs"
            mr="auto"
            aria-label="Show"
            data={["Texts", "Trash"]}
            value={query.trashed ? "Trash" : "Texts"}
            onChange={(value) => change({ trashed: value === "Trash" })}
          />
          {query.trashed ? (
            <Button
              variant="default"
              disabled={!listing?.total}
              onClick={() => allIds().then((ids) => deleteForGood(ids, plural(ids.length, "text")))}
            >
              Delete these for good
            </Button>
          ) : (
            <>
              <Menu position="bottom-end">
                <Menu.Target>
                  <Button variant="default" disabled={!listing?.total} rightSection={<IconChevronDown size={16} />}>
                    Level report
                  </Button>
                </Menu.Target>
                <Menu.Dropdown>
                  {(["pdf", "csv"] as const).map((format) => (
                    <Menu.Item key={format} onClick={() => allIds().then((ids) => saveReport(ids, [], format))}>
                      These texts, as {format.toUpperCase()}
                    </Menu.Item>
                  ))}
                </Menu.Dropdown>
              </Menu>
              <Button leftSection={<IconFolder size={16} />} onClick={() => runCommand("folder")}>
                Grade a folder
              </Button>
            </>
          )}
        </Group>
        <Group gap="xs">
          <TextInput
            flex={1}
            type="search"
            autoFocus
            aria-label="Search"
            placeholder="Search titles and texts"
            leftSection={<IconSearch size={16} />}
            value={query.words}
            onChange={(event) => change({ words: event.currentTarget.value })}
          />
          <Select
            w={130}
            aria-label="Level"
            data={[{ value: "all", label: "Every level" }, ...CEFR]}
            value={query.level ?? "all"}
            onChange={(value) => change({ level: CEFR.find((cefr) => cefr === value) })}
          />
          <Select
            w={150}
            aria-label="Order"
            data={SORTS}
            value={query.sort}
            onChange={(sort) => change({ sort: sort as Query["sort"] })}
          />
        </Group>
        {!listing && <Skeleton height={200} />}
        {!!listing?.total && (
          <Table highlightOnHover layout="fixed" data-words={listing.query.words}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Title</Table.Th>
                <Table.Th w={190}>Level</Table.Th>
                <Table.Th w={80} ta="right">
                  Words
                </Table.Th>
                <Table.Th w={180}>Changed</Table.Th>
                <Table.Th w={listing.query.trashed ? 150 : 50}>
                  <VisuallyHidden>Actions</VisuallyHidden>
                </Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {listing.documents.map((document) => (
                <Entry key={document.id} document={document} trashed={!!listing.query.trashed} />
              ))}
            </Table.Tbody>
          </Table>
        )}
        {listing && (
          <Group justify="center" mt={listing.total ? 0 : 80}>
            <Text size="sm" className="quiet" role="status">
              {listing.total ? plural(listing.total, "text") : emptyMessage(listing.query)}
            </Text>
            {listing.total > listing.documents.length && (
              <Button size="xs" variant="default" onClick={() => change({ limit: query.limit + 3 * PAGE })}>
                Show more
              </Button>
            )}
          </Group>
        )}
      </Stack>
    </main>
  );
}
