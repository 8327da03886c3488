import { type Encoding, encode } from "../levels/encoding.ts";
import { round, sum } from "../numbers.ts";
import type { LevelNetwork } from "../ports.ts";
import { contains } from "../text/span.ts";
import { tokenize } from "../text/token.ts";
import { chunk } from "./chunk.ts";
import type { Phrase } from "./phrase.ts";

const MOST_PHRASES = 6;
const PADDING = 0;
const STEPS = 12;

/** Gauss-Legendre nodes and weights on 0 to 1, by Newton's method on the Legendre polynomial. */
export function quadrature(steps: number): { at: number; weight: number }[] {
  return Array.from({ length: steps }, (_, i) => {
    let x = Math.cos((Math.PI * (i + 0.75)) / (steps + 0.5));
    let slope = 0;
    for (let iteration = 0; iteration < 8; iteration++) {
      let [previous, value] = [1, x];
      for (let k = 2; k <= steps; k++) [previous, value] = [value, ((2 * k - 1) * x * value - (k - 1) * previous) / k];
      slope = (steps * (x * value - previous)) / (x * x - 1);
      x -= value / slope;
    }
    return { at: (1 - x) / 2, weight: 1 / ((1 - x * x) * slope * slope) };
  });
}

/** The same sentence with padding for every word. The opening and closing marks stay. */
export const baselineOf = ({ ids, features, owners }: Encoding): Encoding => ({
  ids: ids.map((id, i) => (owners[i] < 0 ? id : PADDING)),
  features: features.map((row) => row.map(() => 0)),
  owners,
});

/** Integrated Gradients for each piece. They add up to the sentence's score less the baseline's. */
export async function integratedGradients(network: LevelNetwork, encoding: Encoding, steps = STEPS): Promise<number[]> {
  const input = await network.embed(encoding);
  const baseline = await network.embed(baselineOf(encoding));
  const change = input.map((value, i) => value - baseline[i]);
  const nodes = quadrature(steps);
  const points = new Float32Array(steps * input.length);
  nodes.forEach(({ at }, step) => {
    for (let i = 0; i < input.length; i++) points[step * input.length + i] = baseline[i] + at * change[i];
  });
  const { gradients } = await network.gradients(points, steps);
  const width = input.length / encoding.ids.length;
  return encoding.ids.map((_, piece) => {
    let total = 0;
    nodes.forEach(({ weight }, step) => {
      for (let i = piece * width; i < (piece + 1) * width; i++)
        total += weight * gradients[step * input.length + i] * change[i];
    });
    return total;
  });
}

/** The phrases that move a sentence's level most, strongest first. */
export async function influentialPhrases(network: LevelNetwork, sentence: string): Promise<Phrase[]> {
  const tokens = tokenize(sentence);
  const chunks = chunk(tokens);
  if (!chunks.length) return [];
  const encoding = encode(tokens, network.pieces);
  const attributions = await integratedGradients(network, encoding);
  return chunks
    .map((phrase) => {
      const inside = attributions.filter(
        (_, i) => encoding.owners[i] >= 0 && contains(phrase, tokens[encoding.owners[i]]),
      );
      return { ...phrase, score: round(sum(inside), 3) };
    })
    .sort((a, b) => Math.abs(b.score) - Math.abs(a.score))
    .slice(0, MOST_PHRASES);
}
