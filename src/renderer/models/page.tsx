import { Accordion, Alert, Button, Group, Skeleton, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useEffect, useState } from "react";
import type { Api } from "../../core/api.ts";
import { memoryLabel } from "../../core/units.ts";
import { engine } from "../engine.ts";
import { refreshModels, useApp } from "../state/app.ts";
import { AddModel, Installed } from "./installed.tsx";
import { Offer } from "./offer.tsx";
import { ServerForm } from "./server.tsx";

export function ModelsPage(): ReactNode {
  const models = useApp((state) => state.models);
  const useServer = useApp((state) => state.settings?.useServer);
  const [catalogue, setCatalogue] = useState<Awaited<ReturnType<Api["catalogue"]>>>();
  useEffect(() => {
    refreshModels();
    engine.catalogue().then(setCatalogue);
  }, []);
  const offers = (recommended: boolean): ReactNode =>
    catalogue?.models
      .filter((model) => model.recommended === recommended)
      .map((model) => <Offer key={model.name} model={model} />);
  const ready = useServer || models.some(({ selected, problem }) => selected && !problem);
  return (
    <main className="sheet">
      <Stack className="column">
        <Group justify="space-between">
          <Title size="h2">Models</Title>
          <Button variant={ready ? "filled" : "default"} onClick={() => useApp.setState({ page: "text" })}>
            Back to the text
          </Button>
        </Group>
        {!ready && (
          <Alert title="A model writes better than the built-in rewriter">
            The built-in rewriter swaps words, splits sentences and cuts asides. A model is a large file that can also
            put things in new ways, so it reaches low levels more often. You download it once. It runs on this computer,
            so your texts never leave it.
          </Alert>
        )}
        {models.map((model) => (
          <Installed key={model.name} model={model} />
        ))}
        {catalogue ? (
          <Text size="sm" className="quiet">
            This computer has {memoryLabel(catalogue.hardware.memory)} of memory. Models will run on its{" "}
            {catalogue.hardware.gpu ? `graphics card (${catalogue.hardware.gpu})` : "processor"}.
          </Text>
        ) : (
          <Skeleton height={110} />
        )}
        {offers(true)}
        <AddModel />
        <Accordion multiple defaultValue={useServer ? ["server"] : []}>
          <Accordion.Item value="others">
            <Accordion.Control>Other models to download</Accordion.Control>
            <Accordion.Panel>
              <Stack gap="xs">{offers(false)}</Stack>
            </Accordion.Panel>
          </Accordion.Item>
          <Accordion.Item value="server">
            <Accordion.Control>Your school's own server</Accordion.Control>
            <Accordion.Panel>
              <ServerForm />
            </Accordion.Panel>
          </Accordion.Item>
        </Accordion>
      </Stack>
    </main>
  );
}
