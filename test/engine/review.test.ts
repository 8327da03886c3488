import { expect, test } from "vitest";
import { parsePlain } from "../../src/core/document/plain.ts";
import { changedParts } from "../../src/core/simplify/suggestion.ts";
import { sliceOf } from "../../src/core/text/span.ts";
import { listen } from "../helpers.ts";
import { start } from "./start.ts";

const FIRST = "The inhabitants subsequently purchased approximately 40 additional vehicles.";
const SECOND = "Numerous individuals frequently require considerable assistance.";
const TEXT = `${FIRST} ${SECOND}`;

async function open(text = TEXT) {
  const engine = await start();
  const version = { documentId: await engine.add(text), target: "A2" as const };
  const suggestions = async () => (await engine.api.openDocument(version.documentId)).suggestions;
  const type = (words: string, end = FIRST.length) =>
    engine.api.reword({ ...version, blockId: "b1", source: TEXT, edits: [{ start: 0, end, text: words }], own: true });
  return { ...engine, version, suggestions, type };
}

test("sentences are decided one by one, and the history takes any step back", async () => {
  const { api, idle, version, suggestions, textOf } = await open();
  await api.simplify(version).then(idle);
  const [suggestion] = await suggestions();
  const [first, second] = changedParts(suggestion).map((part) => ({ ...part, blockId: "b1" }));
  expect(await textOf(version)).toBe(TEXT);
  await api.decide({
    ...version,
    parts: [first, { ...second, text: "Words that were never shown." }],
    decision: "accepted",
  });
  expect(await textOf(version)).toBe(`${first.text} ${SECOND}`);
  await api.decide({ ...version, parts: [second], decision: "rejected" });
  expect((await suggestions())[0].cefrScore).toBeGreaterThan(suggestion.cefrScore);
  await api.restoreStep({ ...version, step: 1 });
  expect(await suggestions()).toEqual([suggestion]);
  expect((await api.history(version)).map(({ label }) => label)).toEqual([
    "Simplified",
    "Accepted 2 sentences",
    "Rejected 1 sentence",
    "Went back to step 1",
  ]);
});

test("the user's own words are checked, and a flag points at them", async () => {
  const { api, idle, version, suggestions, type } = await open();
  await api.simplify(version).then(idle);
  await type("Later, the people bought about 14 more cars.");
  const [part] = (await suggestions())[0].parts;
  const flag = part.flags.find(({ kind }) => kind === "number");
  expect([flag?.source && sliceOf(FIRST, flag.source), flag?.output && sliceOf(part.text, flag.output)]).toEqual([
    expect.stringContaining("40"),
    expect.stringContaining("14"),
  ]);
});

test("an edit that is made during a rewrite wins", async () => {
  const { api, idle, version, suggestions, textOf, type } = await open();
  await api.simplify(version);
  await type("My own words.");
  await idle();
  expect(await textOf(version)).toBe(`My own words. ${SECOND}`);
  expect(changedParts((await suggestions())[0])).toHaveLength(2);
  await api.saveDocument({ id: version.documentId, revision: 0, doc: parsePlain("All new.").doc });
  expect(await textOf(version)).toBe("All new.");
});

test("decisions on other sentences outlast a change to the original", async () => {
  const { api, idle, version, textOf, type } = await open();
  await api.simplify(version).then(idle);
  await type("My own words.");
  await api.saveDocument({ id: version.documentId, revision: 0, doc: parsePlain(`It began. ${TEXT}`).doc });
  await api.simplify(version).then(idle);
  expect(await textOf(version)).toBe(`It began. My own words. ${SECOND}`);
});

test("switching the server off stops the work that uses it", async () => {
  const { api, version } = await open();
  let asked = 0;
  await api.setSettings({ useServer: true, server: { address: await listen(() => void asked++), model: "", key: "" } });
  await api.simplify(version);
  await expect.poll(() => asked).toBeGreaterThan(0);
  await api.setSettings({ useServer: false });
  expect(await api.listJobs()).toEqual([]);
});

test("a selection is rewritten alone, and a locked passage never", async () => {
  const { api, idle, version, suggestions } = await open();
  const changed = async () => changedParts((await suggestions())[0]).map((part) => sliceOf(TEXT, part));
  await api
    .simplify({ ...version, only: [{ blockId: "b1", start: TEXT.length - 9, end: TEXT.length - 4 }] })
    .then(idle);
  expect(await changed()).toEqual([SECOND]);
  const content = [
    { type: "text", text: `${FIRST} ` },
    { type: "text", text: SECOND, marks: [{ type: "locked" }] },
  ];
  await api.saveDocument({
    id: version.documentId,
    revision: 0,
    doc: { type: "doc", content: [{ type: "paragraph", attrs: { id: "b1" }, content }] },
  });
  await api.simplify(version).then(idle);
  expect(await changed()).toEqual([FIRST]);
});

test("a question follows its sentence, and is flagged where a version loses the answer", async () => {
  const { api, idle, version, type } = await open();
  const { documentId } = version;
  await api.simplify(version).then(idle);
  await api.saveQuestion({
    documentId,
    id: "q",
    blockId: "b1",
    sentence: FIRST,
    question: "What did they get?",
    answer: "40 additional vehicles",
  });
  const tie = async () => (await api.listQuestions(documentId))[0].ties[1];
  await type("Later, the people bought about 40 more vehicles.");
  expect(await tie()).toEqual({
    target: "A2",
    sentence: "Later, the people bought about 40 more vehicles.",
    answers: true,
  });
  await type("Later, the people bought things.");
  expect((await tie()).answers).toBe(false);
  const pack = Buffer.from(await api.exportPack({ documentId, targets: ["A2"], format: "html" }), "base64").toString();
  expect(pack).toMatch(/What did they get\?[\s\S]*may no longer answer question 1[\s\S]*Answer key/);
});
