import { Group, List, Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { isGrade, scoreFor, scoreLabel, targetScore } from "../../core/levels/target.ts";
import { wordsIn } from "../../core/simplify/option.ts";
import type { Suggestion } from "../../core/simplify/suggestion.ts";
import { contains } from "../../core/text/span.ts";
import { plural } from "../../core/units.ts";

const PLOT = { left: 40, right: 350, top: 14, bottom: 160 };

function Plot({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const { options, parts, target, meaning } = suggestion;
  const [score, aim] = [scoreFor(suggestion, target), targetScore(target)];
  const scores = [score, aim, ...options.map((option) => option.score)];
  const [low, high] = [Math.round(Math.min(...scores)) - 0.5, Math.round(Math.max(...scores)) + 0.5];
  const least = Math.min(80, 10 * Math.floor(Math.min(meaning, ...options.map((option) => option.meaning)) / 10));
  const x = (at: number): number => PLOT.left + ((at - low) / (high - low)) * (PLOT.right - PLOT.left);
  const y = (at: number): number => PLOT.top + ((100 - at) / (100 - least)) * (PLOT.bottom - PLOT.top);
  const ticks = Array.from({ length: high - low }, (_, i) => low + 0.5 + i);
  return (
    <svg className="plot" viewBox="0 0 360 198" role="img" aria-label="The safe wordings, by level and by meaning kept">
      <rect x={PLOT.left} y={PLOT.top - 8} width={x(aim + 0.5) - PLOT.left} height={PLOT.bottom - PLOT.top + 8} />
      <path d={`M${PLOT.left} ${PLOT.top - 8}V${PLOT.bottom}H${PLOT.right}`} />
      <text x={PLOT.left + 5} y={PLOT.bottom - 6}>
        easy enough
      </text>
      {[least, 100].map((at) => (
        <text key={at} x={PLOT.left - 4} y={y(at) + 4} textAnchor="end">
          {at}%
        </text>
      ))}
      {ticks.map((at) => (
        <text key={at} x={x(at)} y={PLOT.bottom + 14} textAnchor="middle">
          {isGrade(target) ? at : scoreLabel(at, target)}
        </text>
      ))}
      <text x={(PLOT.left + PLOT.right) / 2} y={193} textAnchor="middle">
        {isGrade(target) ? "Grade" : "Level"}
      </text>
      <text transform={`translate(14 ${(PLOT.top + PLOT.bottom) / 2}) rotate(-90)`} textAnchor="middle">
        Meaning kept
      </text>
      {options.map((option) => (
        <circle
          key={`${option.start} ${option.text}`}
          cx={x(option.score)}
          cy={y(option.meaning)}
          r={parts.some((part) => contains(part, option)) ? 3.5 : 6}
          data-used={parts.some(({ text }) => wordsIn(text) === option.text) || undefined}
        >
          <title>{option.text}</title>
        </circle>
      ))}
      <text className="star" x={x(score)} y={y(meaning) + 7} textAnchor="middle">
        ★
      </text>
    </svg>
  );
}

export function HowChosen({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const { writtenBy, replies, meaning, notes, steps } = suggestion;
  return (
    <Group mt="xs" align="flex-start" role="group" aria-label="How this was chosen">
      <Plot suggestion={suggestion} />
      <Stack gap={6} flex={1} miw={220}>
        <Text size="xs">
          {writtenBy &&
            `${writtenBy} wrote ${plural(replies, "rewrite")}. Rungs set aside each one in which it suspected a changed fact. `}
          Small dots are safe sentences, filled where they are used. Rings are whole paragraphs. The star is this one,
          which keeps {Math.round(meaning)}% of the meaning. {notes.join(" ")}
        </Text>
        {steps.length > 0 && (
          <>
            <Text size="xs" fw={600}>
              How its grade was found
            </Text>
            <List type="ordered" size="xs">
              {steps.map(({ grade, easier, harder }) => (
                <List.Item key={grade}>
                  Harder than {easier} of {easier + harder} grade {grade} texts
                </List.Item>
              ))}
            </List>
          </>
        )}
      </Stack>
    </Group>
  );
}
