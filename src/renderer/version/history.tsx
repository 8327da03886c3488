import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconHistory } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { targetLabel } from "../../core/levels/target.ts";
import { dateLabel } from "../../core/units.ts";
import { engine } from "../engine.ts";
import type { Review } from "../state/review.ts";
import { useAnswer } from "../use-answer.ts";

export function History({ review }: { review: Review }): ReactNode {
  const [opened, { open, close }] = useDisclosure();
  const steps = useAnswer(() => (opened ? engine.history(review.version) : undefined), [opened, review]);
  const name = targetLabel(review.target);
  const remove = () =>
    confirm(`Delete the ${name} version and its history for good? The original stays.`) &&
    review.session.deleteVersion(review.target);
  return (
    <>
      <Button size="xs" variant="default" leftSection={<IconHistory size={14} />} onClick={open}>
        History
      </Button>
      <Modal opened={opened} onClose={close} title={`History of the ${name} version`}>
        <Stack gap={8}>
          <Text size="sm" className="quiet">
            {steps?.length === 0
              ? "Nothing has changed in this version yet."
              : "Restoring a step loses nothing: later steps stay in this list."}
          </Text>
          {steps?.toReversed().map(({ step, at, label }, i) => (
            <Group key={step} justify="space-between" wrap="nowrap">
              <div>
                <Text size="sm">
                  {step}. {label}
                </Text>
                <Text size="xs" className="quiet">
                  {dateLabel(at)}
                </Text>
              </div>
              {i === 0 ? (
                <Text size="xs" fw={600}>
                  As it is now
                </Text>
              ) : (
                <Button
                  size="xs"
                  variant="default"
                  aria-label={`Restore step ${step}`}
                  onClick={() => review.restore(step).then(close)}
                >
                  Restore
                </Button>
              )}
            </Group>
          ))}
          <Button size="xs" variant="subtle" color="red" mt="xs" onClick={remove}>
            Delete this version
          </Button>
        </Stack>
      </Modal>
    </>
  );
}
