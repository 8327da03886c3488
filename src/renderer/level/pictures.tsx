import { Stack, Text, UnstyledButton } from "@mantine/core";
import { type ReactNode, useMemo } from "react";
import type { ReadBlock } from "../../core/levels/assessment.ts";
import { profileOf, wordShares } from "../../core/levels/profile.ts";
import { CEFR, cefrOf } from "../../core/levels/scale.ts";
import { cefrScoreFor, type Target } from "../../core/levels/target.ts";
import { sum } from "../../core/numbers.ts";

const MOST_BARS = 24;
const percent = (share: number): string => `${Math.round(100 * share)}%`;
const heightOf = (cefrScore: number): string => percent((Math.min(cefrScore, 5) + 0.6) / 5.6);

interface ProfileProps {
  blocks: ReadBlock[];
  target: Target;
  onPick(blockId: string): void;
}

/** A bar for each stretch of the text. Those that cross the line are above the target. */
export function Profile({ blocks, target, onPick }: ProfileProps): ReactNode {
  const stretches = useMemo(() => profileOf(blocks, MOST_BARS), [blocks]);
  const limit = cefrScoreFor(target) + 0.5;
  if (stretches.length < 2) return null;
  return (
    <Stack gap={6} component="section" aria-label="Along the text">
      <h2 className="caption">Along the text</h2>
      <div className="profile">
        {stretches.map(({ blockId, first, last, cefrScore }) => {
          const label = `${first === last ? `Paragraph ${first}` : `Paragraphs ${first} to ${last}`}: ${cefrOf(cefrScore)}`;
          return (
            <UnstyledButton key={blockId} title={label} aria-label={label} onClick={() => onPick(blockId)}>
              <span
                className="bar"
                data-hard={cefrScore >= limit || undefined}
                style={{ height: heightOf(cefrScore) }}
              />
            </UnstyledButton>
          );
        })}
        <small style={{ bottom: heightOf(limit) }}>target</small>
      </div>
    </Stack>
  );
}

/** The share of words at each level, for one text or for two. */
export function Shares({ texts }: { texts: { name?: string; blocks: ReadBlock[] }[] }): ReactNode {
  return (
    <Stack gap={6} component="section" aria-label="Words by level">
      <h2 className="caption">Words by level</h2>
      {texts.map(({ name, blocks }) => {
        const shares = wordShares(blocks);
        const labels = CEFR.map((cefr, i) => `${cefr} ${percent(shares[i])}`);
        return (
          <div key={name ?? ""}>
            <div className="shares" role="img" aria-label={`${name ?? "Words"}: ${labels.join(", ")}`}>
              {CEFR.map((cefr, i) => (
                <span key={cefr} data-level={cefr} title={labels[i]} style={{ width: `${100 * shares[i]}%` }}>
                  {shares[i] >= 0.065 && cefr}
                </span>
              ))}
            </div>
            <Text size="xs" className="quiet" mt={2}>
              {name && <b>{name}: </b>}
              {percent(sum(shares.slice(0, 2)))} A1 or A2, {percent(shares[2])} B1, {percent(sum(shares.slice(3)))}{" "}
              harder
            </Text>
          </div>
        );
      })}
    </Stack>
  );
}
