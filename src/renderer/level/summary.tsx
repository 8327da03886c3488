import { Group, Skeleton, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type Assessment, WHY_NOT_GRADED } from "../../core/levels/assessment.ts";
import type { Level } from "../../core/levels/level.ts";
import { CEFR, gradeLabel, rangeLabel } from "../../core/levels/scale.ts";
import { meetsTarget, type Target, targetLabel } from "../../core/levels/target.ts";

function Scale({ level, target }: { level: Level; target: Target }): ReactNode {
  const [low, high] = level.cefrRange.map((cefr) => CEFR.indexOf(cefr));
  return (
    <div className="scale" aria-hidden>
      {CEFR.map((cefr, i) => (
        <div key={cefr} data-state={cefr === level.cefr ? "measured" : i >= low && i <= high ? "likely" : undefined}>
          <span>{cefr}</span>
          {cefr === target && <small>target</small>}
        </div>
      ))}
    </div>
  );
}

/** A text's two levels with their likely ranges, or why it has none. */
export function Summary({
  title,
  assessment,
  target,
}: {
  title: string;
  assessment?: Assessment;
  target: Target;
}): ReactNode {
  const level = assessment?.level;
  return (
    <Stack gap="xs" component="section" aria-label={title}>
      <Text className="caption">{title}</Text>
      {!assessment && <Skeleton height={132} />}
      {assessment && assessment.status !== "graded" && <Text size="sm">{WHY_NOT_GRADED[assessment.status]}</Text>}
      {level && (
        <>
          <Group grow align="flex-end" gap="xs" preventGrowOverflow={false} wrap="nowrap">
            <div>
              <Text className="figure" data-testid="cefr">
                {level.cefr}
              </Text>
              <Text size="xs" className="quiet">
                CEFR{level.cefrRange[0] !== level.cefrRange[1] && `, likely ${rangeLabel(level.cefrRange)}`}
              </Text>
            </div>
            <div>
              <Text className="figure" fz={gradeLabel(level.grade).length > 10 ? "md" : undefined}>
                {gradeLabel(level.grade)}
              </Text>
              <Text size="xs" className="quiet">
                US, likely {rangeLabel(level.gradeRange)}
              </Text>
            </div>
          </Group>
          <Scale level={level} target={target} />
          <Text size="sm">
            {meetsTarget(level, target) ? "Easy enough for" : "Harder than"} your target, {targetLabel(target)}.
          </Text>
        </>
      )}
    </Stack>
  );
}
