import type { Block } from "../document/block.ts";
import { OBJECT } from "../document/node.ts";
import { carriesFact, passageOf, stemOf } from "../meaning/passage.ts";
import type { Reply } from "../ports.ts";
import { questionPrompt } from "../simplify/prompts.ts";
import { type Asker, ask } from "../simplify/task.ts";
import { sentencesOf } from "../text/sentence.ts";
import { findTerm } from "../text/term.ts";
import type { Question } from "./question.ts";

type Draft = Omit<Question, "id">;

const TRIES = 3;
const SHORTEST_SENTENCE = 50;
const LONGEST_SENTENCE = 400;
/** The share of a question's words that its sentence must have, so that it asks about nothing else. */
const GROUNDED = 0.6;

/** The question in a reply, if its answer is the sentence's own words and the question neither invents nor gives away a fact. */
function questionIn(reply: Reply, sentence: string): Pick<Draft, "question" | "answer"> | undefined {
  const [, question, words] = /Q:\s*((?:Wh|How|In wh)[^\n?]{6,140}\?)\s*A:\s*([^\n]+?)\.?\s*$/.exec(reply.text) ?? [];
  const [place] = reply.finished && words ? findTerm(sentence, words) : [];
  if (!place || place.end - place.start > 0.7 * sentence.length) return undefined;
  const facts = (text: string) => passageOf(text).tokens.filter(carriesFact);
  const [given, asked] = [new Set(facts(sentence).map(stemOf)), facts(question)];
  const fresh = asked.filter((token) => !given.has(stemOf(token)));
  const invents =
    fresh.some((token) => token.name || token.kind === "number") || fresh.length > (1 - GROUNDED) * asked.length;
  const givesAway = facts(words).every((token) => asked.some((other) => stemOf(other) === stemOf(token)));
  return invents || givesAway ? undefined : { question, answer: sentence.slice(place.start, place.end) };
}

/** Up to `count` questions, spread over the text, on sentences that have none yet. */
export async function writeQuestions(
  asker: Asker,
  blocks: Block[],
  existing: Question[],
  count: number,
): Promise<Draft[]> {
  const free = blocks
    .filter(({ kind }) => kind === "prose")
    .flatMap(({ id, text }) => sentencesOf(text).map((sentence) => ({ blockId: id, sentence })))
    .filter(({ sentence }) => sentence.length >= SHORTEST_SENTENCE && sentence.length <= LONGEST_SENTENCE)
    .filter(({ sentence }) => !sentence.endsWith("?") && !existing.some((other) => other.sentence === sentence));
  const size = Math.max(1, free.length / count);
  // A sentence that opens with a pronoun makes a question that cannot stand alone.
  const chosen = [...Map.groupBy(free, (_, i) => Math.floor(i / size)).values()].map(
    (stretch) => stretch.find(({ sentence }) => !/^(?:He|She|It|They|This|These|That)\b/.test(sentence)) ?? stretch[0],
  );
  const plain = chosen.map(({ sentence }) => sentence.replaceAll(OBJECT, ""));
  const replies = await ask(
    asker,
    plain.map((sentence) => ({ ...questionPrompt(sentence), temperature: 0.4, count: TRIES })),
  );
  return chosen.flatMap((place, i) => {
    const found = replies[i].map((reply) => questionIn(reply, plain[i])).find(Boolean);
    return found ? [{ ...place, ...found }] : [];
  });
}
