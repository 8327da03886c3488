import type { ReadBlock, ReadSentence } from "../levels/assessment.ts";
import { type Cefr, cefrOf } from "../levels/scale.ts";
import { contains, type Span, shifted, sliceOf } from "../text/span.ts";
import { fold } from "../text/word.ts";
import { type Highlight, highlightsOf, type Readers, wordKey } from "./highlight.ts";
import type { Phrase } from "./phrase.ts";

export interface Audience extends Readers {
  /** Keys of highlights that are not shown. */
  dismissed: ReadonlySet<string>;
}

/** A highlight as the editor shows it. */
export interface Marked {
  highlight: Highlight;
  /** The highlight's and the word's offsets are into this. */
  sentence: string;
  /** Names it by content, so that a decision on it lasts through edits around it. */
  key: string;
  /** The hardest word in it. */
  word?: Span & { text: string; lemma: string; cefr: Cefr };
  /** On the CEFR scale. */
  hardness: number;
}

/** Too short to have a level. */
export const FEWEST_WORDS = 3;

export function markedIn({ text, reading }: ReadSentence, phrases: Phrase[], audience: Audience): Marked[] {
  if (reading.counts.words < FEWEST_WORDS) return [];
  return highlightsOf(text, reading, phrases, audience)
    .map((highlight): Marked => {
      const common = { highlight, sentence: text };
      if (highlight.reason !== "rare word")
        return { ...common, key: fold(sliceOf(text, highlight)), hardness: reading.cefrScore };
      const [hardest] = reading.words.filter((word) => contains(highlight, word)).sort((a, b) => b.level - a.level);
      const { start, end, lemma, level, difficulty } = hardest;
      const word = { start, end, lemma, text: sliceOf(text, hardest), cefr: cefrOf(level) };
      return { ...common, key: wordKey(word), word, hardness: level + difficulty };
    })
    .filter(({ key }) => !audience.dismissed.has(key));
}

/** The first use of a hard phrase. Its span is into its block. */
export interface ReviewItem extends Span {
  key: string;
  blockId: string;
  text: string;
  label: string;
  hardness: number;
}

type Use = Omit<ReviewItem, "blockId">;

/** A long text's list is made again at each pause in the typing, when only one block has changed. */
const uses = new WeakMap<ReadSentence[], { audience: Audience; found: Use[] }>();

function usesIn(sentences: ReadSentence[], audience: Audience): Use[] {
  const known = uses.get(sentences);
  if (known?.audience === audience) return known.found;
  const found = sentences.flatMap((sentence) =>
    markedIn(sentence, [], audience).map(({ key, word, highlight, hardness }) => {
      const { start, end } = word ?? highlight;
      const text = sliceOf(sentence.text, { start, end });
      return { ...shifted({ start, end }, sentence.start), key, hardness, text, label: word?.cefr ?? highlight.reason };
    }),
  );
  uses.set(sentences, { audience, found });
  return found;
}

/** Each hard phrase of a text once, hardest first. */
export function reviewList(blocks: ReadBlock[], audience: Audience): ReviewItem[] {
  const items = new Map<string, ReviewItem>();
  for (const { id, sentences } of blocks.filter(({ kind, foreign }) => kind !== "heading" && !foreign))
    for (const use of usesIn(sentences, audience)) if (!items.has(use.key)) items.set(use.key, { ...use, blockId: id });
  return [...items.values()].sort((a, b) => b.hardness - a.hardness);
}
