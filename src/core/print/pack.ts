import type { DocNode } from "../document/node.ts";
import { CEFR, type Cefr, gradeLabel } from "../levels/scale.ts";
import { meetsTarget, type Target, targetLabel } from "../levels/target.ts";
import { sum } from "../numbers.ts";
import { Problem } from "../problem.ts";
import type { Question } from "../questions/question.ts";
import { plural } from "../units.ts";
import { firstUses } from "./first-use.ts";
import { type BankWord, handout, type Source } from "./handout.ts";
import { type Place, placesOf } from "./places.ts";
import { bold, heading, type Printout, paragraph, type Section, shortTitle, smallPrint, table } from "./printout.ts";

export interface PackVersion {
  target: Target;
  /** Shares its block ids and pictures with the original. */
  doc: DocNode;
  /** Null for a text that could not be graded. */
  level: { cefr: Cefr; grade: number } | null;
  words: BankWord[];
  facts: { blockId: string; message: string }[];
}

/** No star, no count of sides, and not the circle, square and diamond of ski runs. */
const SYMBOLS = [
  { sign: "✿", name: "Flower" },
  { sign: "▲", name: "Triangle" },
  { sign: "☾", name: "Moon" },
  { sign: "●", name: "Circle" },
];

export const MOST_VERSIONS = SYMBOLS.length;

type Signed = PackVersion & (typeof SYMBOLS)[number];

export const missesTarget = ({ level, target }: PackVersion): boolean =>
  !!level && !meetsTarget({ cefrScore: CEFR.indexOf(level.cefr), gradeScore: level.grade }, target);

function keyRow(version: Signed): (string | DocNode[])[] {
  const { sign, name, target, level } = version;
  const start = [`${sign} ${name}`, targetLabel(target)];
  if (!level) return [...start, "Not measured", "Rungs could not grade this text"];
  const result = missesTarget(version) ? bold(`Target missed: harder than ${targetLabel(target)}`) : "Target met";
  return [...start, `${level.cefr}, ${gradeLabel(level.grade)}`, result];
}

function factsToCheck({ sign, target, facts }: Signed, places: Map<string, Place>): DocNode[] {
  const count = facts.length ? plural(facts.length, "fact") : "no facts";
  const rows = facts
    .map(({ blockId, message }) => ({ order: places.size, label: "Added text", ...places.get(blockId), message }))
    .sort((a, b) => a.order - b.order)
    .map(({ label, message }) => [label, message]);
  return [
    heading(3, `${sign} ${targetLabel(target)}: ${count} to check`),
    ...(rows.length ? [table(rows, ["Where", "What to check"])] : []),
  ];
}

type Asked = Pick<Question, "blockId" | "question" | "answer">;

const ANSWER_LINE = "_".repeat(30);

function questionList(questions: Asked[]): DocNode[] {
  const content = questions.map(({ question }) => ({
    type: "listItem",
    content: [paragraph(`${question}\n${ANSWER_LINE}`)],
  }));
  return content.length ? [heading(2, "Questions"), { type: "orderedList", attrs: { start: 1 }, content }] : [];
}

function answerKey(questions: Asked[], places: Map<string, Place>): DocNode[] {
  const rows = questions.map(({ blockId, question, answer }, i) => [
    `${i + 1}. ${question}`,
    answer,
    places.get(blockId)?.label ?? "",
  ]);
  return rows.length ? [heading(2, "Answer key"), table(rows, ["Question", "Answer", "Where"])] : [];
}

const teachersSheet = (title: string, versions: Signed[], questions: Asked[], places: Map<string, Place>): Section => ({
  nodes: [
    heading(1, "Teacher’s sheet"),
    paragraph(bold(title)),
    paragraph("Keep this sheet back. Each handout shows only its symbol, and all have the same paragraph numbers."),
    heading(2, "Key to the symbols"),
    table(versions.map(keyRow), ["Symbol", "Target", "Measured level", "Result"]),
    heading(2, "Facts to check"),
    ...versions.flatMap((version) => factsToCheck(version, places)),
    ...answerKey(questions, places),
    smallPrint("Levels are estimates, and Rungs can miss a changed fact. Read each handout before you use it."),
  ],
  footer: `Teacher’s sheet: ${shortTitle(title)}`,
});

/** A look-alike handout for each version, in their order, and then the teacher's sheet, which alone names levels. */
export function classPack(source: Source & { versions: PackVersion[]; questions?: Asked[] }): Printout {
  const { title, original, versions, questions = [] } = source;
  if (!versions.length || versions.length > MOST_VERSIONS)
    throw new Problem(
      `A class pack holds 1 to ${MOST_VERSIONS} levels, and you chose ${versions.length}. Choose again.`,
    );
  // The symbols move round from one text to the next, so that pupils cannot learn which is the easy one.
  const turn = sum(Array.from(title, (character) => character.charCodeAt(0)));
  const signed = versions.map((version, i) => ({ ...version, ...SYMBOLS[(turn + i) % SYMBOLS.length] }));
  const places = placesOf(source);
  const numbered = (node: DocNode): DocNode => {
    const number = node.type === "paragraph" && places.get(String(node.attrs?.id))?.number;
    return number ? { ...node, attrs: { ...node.attrs, number } } : node;
  };
  const handouts = signed.map(({ doc, words, sign }) => {
    const { mark } = firstUses(words, ["bold"]);
    const marked = (block: DocNode): DocNode => (block.type === "heading" ? block : mark(block).node);
    return handout(
      source,
      doc,
      (blocks) => ({ body: blocks.map(marked).map(numbered), bank: words, after: questionList(questions) }),
      sign,
    );
  });
  return {
    title,
    sections: [...handouts, teachersSheet(title, signed, questions, places)],
    pictures: original.pictures,
  };
}
