import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { Problem } from "../../src/core/problem.ts";
import { signatureOf } from "../../src/main/formats/signature.ts";

const raw = (text: string) => Buffer.from(text, "latin1");
const zip = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, raw(text)])));
const compound = (...streams: string[]) =>
  Buffer.concat([raw("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"), Buffer.from(`${streams.join("\0")}\0`, "utf16le")]);
const OPEN = "application/vnd.oasis.opendocument";

test.each([
  ["docx", zip({ "word/document2.xml": "", "word/embeddings/sheet.xlsx": "" })],
  ["odt", zip({ mimetype: `${OPEN}.text`, "META-INF/manifest.xml": "<manifest/>" })],
  ["epub", zip({ mimetype: "application/epub+zip" })],
  ["epub", zip({ "META-INF/container.xml": "" })],
  ["pdf", raw("%PDF-1.7\n")],
  ["pdf", raw("HTTP/1.1 200 OK\r\n\r\n%PDF-1.4\r\n%\xE2\xE3\xCF\xD3")],
  ["photo", raw("\x89PNG\r\n\x1A\n")],
  ["photo", raw("\xFF\xD8\xFF\xE1")],
  ["photo", raw("RIFF\n\0\0\0WEBP")],
])("%s is known by its contents (%#)", (kind, bytes) => expect(signatureOf(bytes)).toBe(kind));

test.each([
  "",
  "BMW makes cars.",
  "PK is a pupil.",
  "GIF89a is a format.",
  "A PDF opens with %PDF-1.4.",
  "From: Ann\nHi",
  "\xFF\xFEH\0i\0",
])("%j may be text", (text) => expect(signatureOf(raw(text))).toBeUndefined());

test.each([
  [/old Word file.*\.docx/, compound("Workbook", "WordDocument")],
  [/password/, compound("EncryptionInfo", "EncryptedPackage")],
  [/password/, zip({ mimetype: `${OPEN}.text`, "META-INF/manifest.xml": "<manifest:encryption-data/>" })],
  [/RTF.*\.docx/, raw("{\\rtf1\\ansi")],
  [/Pages.*Export/, zip({ "Index/Document.iwa": "" })],
  [/spreadsheet/, zip({ "xl/workbook.xml": "" })],
  [/spreadsheet/, zip({ mimetype: `${OPEN}.spreadsheet` })],
  [/spreadsheet/, compound("Workbook")],
  [/slide show/, zip({ "ppt/presentation.xml": "" })],
  [/HEIC.*JPEG/, raw("\0\0\0\x18ftypheic")],
  [/MHTML/, raw("From: <Saved by Blink>\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;")],
  [/Unpack/, zip({ "essays/word/notes.xml": "" })],
  [/damaged/, zip({ "word/document.xml": "Cut short" }).subarray(0, 50)],
])("%s is explained (%#)", (message, bytes) => {
  expect(() => signatureOf(bytes)).toThrow(Problem);
  expect(() => signatureOf(bytes)).toThrow(message);
});
