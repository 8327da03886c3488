import { Group, Skeleton, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { type Assessment, WHY_NOT_GRADED } from "../../core/levels/assessment.ts";
import type { Level } from "../../core/levels/level.ts";
import { CEFR, gradeLabel, HIGHEST_GRADE, LOWEST_GRADE, rangeLabel } from "../../core/levels/scale.ts";
import {
  GRADE_TARGETS,
  isGrade,
  meetsTarget,
  type Target,
  targetLabel,
  targetScore,
} from "../../core/levels/target.ts";
import { clamp } from "../../core/numbers.ts";

/** The target's own scale, with the level, its likely range, the target and any level from before. */
function Gauge({ level, target, before }: { level: Level; target: Target; before?: Level | null }): ReactNode {
  const byGrade = isGrade(target);
  const steps = byGrade ? GRADE_TARGETS.map(targetScore) : [...CEFR.keys()];
  const placeOf = ({ grade, cefr }: Level): number =>
    byGrade ? clamp(grade, LOWEST_GRADE, HIGHEST_GRADE) : CEFR.indexOf(cefr);
  const [low, high] = byGrade ? level.gradeRange : level.cefrRange.map((cefr) => CEFR.indexOf(cefr));
  return (
    <div className="gauge" aria-hidden>
      {steps.map((step) => (
        <div
          key={step}
          data-state={step === placeOf(level) ? "measured" : step >= low && step <= high ? "likely" : undefined}
        >
          <span>{byGrade ? step : CEFR[step]}</span>
          {step === targetScore(target) ? (
            <small>▲ target</small>
          ) : (
            before && step === placeOf(before) && <small>before</small>
          )}
        </div>
      ))}
    </div>
  );
}

interface Props {
  title: string;
  assessment?: Assessment;
  target: Target;
  /** The original's level, beside a version's. */
  before?: Level | null;
}

/** A text's two levels with their likely ranges, or why it has none. */
export function Summary({ title, assessment, target, before }: Props): ReactNode {
  const level = assessment?.level;
  return (
    <Stack gap={8} component="section" aria-label={title}>
      <h2 className="caption">{title}</h2>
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
          <Gauge level={level} target={target} before={before} />
          <Text size="sm">
            {meetsTarget(level, target) ? "Easy enough for" : "Harder than"} your target, {targetLabel(target)}.
            {before && ` The original is ${before.cefr}, ${gradeLabel(before.grade).toLowerCase()}.`}
          </Text>
        </>
      )}
    </Stack>
  );
}
