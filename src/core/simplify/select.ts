import { excess, type Target } from "../levels/target.ts";
import { bleu } from "../metrics/bleu.ts";
import { best, mean } from "../numbers.ts";
import type { Scorer } from "../ports.ts";
import type { Candidate } from "./candidate.ts";

const MOST_OVERLAP = 0.5;
/** Each member of the pool is compared with at most this many others, so that the choice takes linear time. */
const MOST_PEERS = 5;
/** Points of agreement with the pool that one unit of a candidate's own cost outweighs. */
const COST_WEIGHT = 20;

/** The candidates that miss the target by the fewest levels. Too easy is a smaller miss than too hard. */
export function nearestLevel(candidates: Candidate[], target: Target): Candidate[] {
  const miss = ({ level }: Candidate): number => {
    const above = excess(level, target);
    // Where none is on target, half a level nearer is worth having.
    return above >= 0.5 ? 1 + Math.ceil(4 * above) / 4 : Math.abs(Math.round(above)) / 10;
  };
  const least = Math.min(...candidates.map(miss));
  return candidates.filter((candidate) => miss(candidate) === least);
}

/** Walks down the ranking, and admits a candidate only if its wording differs enough from every member's. */
export function diversePool(ranked: Candidate[], size: number): Candidate[] {
  const pool: Candidate[] = [];
  for (const candidate of ranked)
    if (pool.length < size && pool.every((member) => bleu(candidate.text, member.text) < MOST_OVERLAP))
      pool.push(candidate);
  return pool;
}

/** Minimum Bayes risk: the member whose meaning agrees best with the others'. */
export async function mostAgreed(pool: Candidate[], scorer: Pick<Scorer, "similarity">): Promise<Candidate> {
  if (pool.length < 3) return pool[0];
  const agreement = new Map<Candidate, number>();
  for (const member of pool) {
    const peers = pool.filter((other) => other !== member).slice(0, MOST_PEERS);
    const scores: number[] = [];
    for (const peer of peers) scores.push(await scorer.similarity(peer.text, member.text));
    agreement.set(member, mean(scores));
  }
  return best(pool, (member) => (agreement.get(member) ?? 0) - COST_WEIGHT * member.cost);
}

/** Filters by level, ranks by faithfulness, pools, and takes the most agreed. `candidates` must not be empty. */
export function select(candidates: Candidate[], target: Target, poolSize: number, scorer: Scorer): Promise<Candidate> {
  const ranked = nearestLevel(candidates, target).sort((a, b) => a.cost - b.cost);
  return mostAgreed(diversePool(ranked, poolSize), scorer);
}
