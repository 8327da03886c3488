import type { RewriterNetwork } from "../ports.ts";
import { type BriefOptions, briefFor } from "./brief.ts";
import { Pen } from "./pen.ts";
import { DIAL_ORDER, type Dials } from "./settings.ts";
import { piecesIn, START, spellBrief } from "./spelling.ts";

/** One sentence to rewrite, at one setting. */
export interface Order extends BriefOptions {
  sentence: string;
  dials: Dials;
  /** Hard words to steer away from, where they have a substitute. Default: none. */
  avoid?: string[];
}

export interface Draft {
  /** Atoms and allowed words. None if the model did not finish. */
  words: string[];
  /** For each word, and then for the end: the model's chance for it. */
  chances: number[];
  pieces: number;
}

/** Small enough that a batch's caches stay near the processor, and that the editor's scores can slip in between steps. */
const BATCH = 24;
/** Most of a rewrite is copied, so each step also checks a guess at the next piece. The result is that of greedy decoding. */
const GUESSED = 1;
/** T5 was trained on no more than this. */
const LONGEST_INPUT = 200;

async function write(network: RewriterNetwork, batch: { pen: Pen; dials: Dials }[], guessed: number): Promise<void> {
  const allowed = [...new Set([START, ...batch.flatMap(({ pen }) => piecesIn(pen.spelt))])];
  const columns = new Map(allowed.map((piece, i) => [piece, i]));
  const column = (piece: number): number => columns.get(piece) ?? 0;
  const writing = await network.begin(
    batch.map(({ pen }) => pen.spelt.ids),
    batch.map(({ dials }) => DIAL_ORDER.map((name) => dials[name])),
    allowed,
  );
  let rows = batch.map(({ pen }) => ({ pen, places: [] as number[] }));
  while (rows.length) {
    const fed = rows.map(({ pen }) => [pen.pieces.at(-1) ?? START, ...pen.guess(guessed)]);
    for (const [i, { pen, places }] of rows.entries()) places.push(...fed[i].map((_, k) => pen.pieces.length + k));
    const logits = await writing.step(
      fed.map((pieces) => pieces.map(column)),
      rows.map(({ places }) => places),
    );
    for (const [i, { pen, places }] of rows.entries()) {
      let k = 0;
      for (let right = true; right && !pen.ended; k++) {
        const offset = (i * (guessed + 1) + k) * allowed.length;
        right = pen.choose((piece) => logits[offset + column(piece)]) === fed[i][k + 1];
      }
      places.fill(-1, places.length - (guessed + 1) + k);
    }
    const going = [...rows.keys()].filter((i) => !rows[i].pen.ended);
    if (going.length < rows.length) writing.keep(going);
    rows = going.map((i) => rows[i]);
  }
}

/** Writes each order greedily, from the words that its brief allows. */
export async function decode(network: RewriterNetwork, orders: Order[], guessed = GUESSED): Promise<Draft[]> {
  const jobs = orders.map(({ sentence, dials, avoid = [], ...options }) => {
    const brief = briefFor(sentence, options);
    return { dials, pen: new Pen(brief, spellBrief(brief, network.pieces), avoid) };
  });
  const length = ({ pen }: (typeof jobs)[number]): number => pen.spelt.ids.length;
  const queue = jobs.filter((job) => length(job) <= LONGEST_INPUT).sort((a, b) => length(a) - length(b));
  while (queue.length) await write(network, queue.splice(0, BATCH), guessed);
  return jobs.map(({ pen: { finished, words, chances, pieces } }) => ({
    words: finished ? words : [],
    chances,
    pieces: pieces.length,
  }));
}
