import { Problem } from "../../core/problem.ts";
import { unzip } from "./zip.ts";

export type Signature = "docx" | "odt" | "epub" | "pdf" | "photo";

const PASTE = "copy the text and paste it in";
const REFUSALS = {
  doc: "This is an old Word file (.doc). Open it in Word or LibreOffice, and save it as .docx.",
  password:
    "This file is protected with a password. Open it in Word or LibreOffice, and save a copy without the password.",
  office: `This is an old or damaged Office file. Open it in the program that made it, then save it as .docx, or ${PASTE}.`,
  rtf: "This is a Rich Text (RTF) file. Open it in Word, LibreOffice or TextEdit, and save it as .docx.",
  pages: "This is an Apple Pages, Keynote or Numbers file. Open it there, and choose File > Export To > Word or PDF.",
  sheet: `This is a spreadsheet, not a text. Open it, then ${PASTE}.`,
  slides: `This is a slide show. Save it as a PDF, or ${PASTE}.`,
  heic: "This photo is in the HEIC or AVIF format. Save or export it as a JPEG.",
  archivedPage: `This is a web archive (MHTML or .webarchive). Open it in a browser, then save it as HTML, or ${PASTE}.`,
  kindle: "This is a Kindle book. Use an EPUB or PDF edition of it.",
  zip: "This is a zip archive, not a document. Unpack it, then open the files in it.",
};

type Kind = Signature | keyof typeof REFUSALS;

/** Each is strict enough that no ordinary text opens that way. */
const OPENINGS: [RegExp, Kind][] = [
  [/^(?:\xEF\xBB\xBF)?\s*%PDF-|%PDF-\d\.\d[\r\n]+%[\x80-\xFF]{4}/, "pdf"],
  [/^(?:\x89PNG\r\n|\xFF\xD8\xFF|GIF8[79]a.{0,8}[^ -~\s]|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*)/s, "photo"],
  [/^\0.{3}ftyp(?:hei[cxms]|hev[cx]|m[is]f1|avi[fs])/s, "heic"],
  [/^(?:\xEF\xBB\xBF)?\s*\{\\rtf/, "rtf"],
  [/^(?:\xDB\xA5|\x9B\xA5|\x31\xBE\0\0|\xFE\x37\0)/, "doc"],
  [/^(?:From|MIME-Version):.*Content-Type:\s*multipart\/related|^bplist00.*WebMainResource/is, "archivedPage"],
  [/^.{60}BOOKMOBI/s, "kindle"],
];

/** The streams of a compound file, which is what Office wrote before 2007, and still writes when it encrypts. */
const STREAMS: [string, Kind][] = [
  ["EncryptedPackage", "password"],
  ["WordDocument", "doc"],
  ["PowerPoint Document", "slides"],
  ["Workbook", "sheet"],
];

/** By a zip's `mimetype` part, then by the names of its parts. */
const PARTS: [RegExp, Kind][] = [
  [/opendocument\.text/, "odt"],
  [/opendocument\.spreadsheet/, "sheet"],
  [/opendocument\.(?:presentation|graphics)/, "slides"],
  [/^application\/epub|^META-INF\/container\.xml$/im, "epub"],
  [/^word\/[^/\n]*\.xml$/im, "docx"],
  [/^xl\/workbook\./m, "sheet"],
  [/^ppt\/presentation\./m, "slides"],
  [/(?:^|\/)Index\/Document\.iwa$|(?:^|\/)Index\.zip$|^buildVersionHistory\.plist$/m, "pages"],
];

const bufferOf = (bytes?: Uint8Array): Buffer =>
  bytes ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : Buffer.alloc(0);

function kindOfZip(bytes: Uint8Array): Kind {
  const names: string[] = [];
  const parts = unzip(bytes, (name) => {
    names.push(name);
    return name === "mimetype" || name === "META-INF/manifest.xml";
  });
  if (bufferOf(parts["META-INF/manifest.xml"]).includes("encryption-data")) return "password";
  const listing = [bufferOf(parts.mimetype).toString("latin1", 0, 100), ...names].join("\n");
  return PARTS.find(([part]) => part.test(listing))?.[1] ?? "zip";
}

function kindOf(bytes: Uint8Array): Kind | undefined {
  const buffer = bufferOf(bytes);
  const opening = buffer.toString("latin1", 0, 1024);
  if (opening.startsWith("PK\x03\x04") || opening.startsWith("PK\x05\x06")) return kindOfZip(bytes);
  if (opening.startsWith("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"))
    return STREAMS.find(([name]) => buffer.includes(`${name}\0`, 0, "utf16le"))?.[1] ?? "office";
  return OPENINGS.find(([pattern]) => pattern.test(opening))?.[1];
}

const isRefused = (kind?: Kind): kind is keyof typeof REFUSALS => !!kind && kind in REFUSALS;

/** What a file really is, whatever its name, or undefined for what may be text. Throws for kinds that Rungs cannot open. */
export function signatureOf(bytes: Uint8Array): Signature | undefined {
  const kind = kindOf(bytes);
  if (isRefused(kind)) throw new Problem(REFUSALS[kind]);
  return kind;
}
