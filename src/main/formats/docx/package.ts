import { posix } from "node:path";
import { strToU8, type Unzipped, type Zippable, zipSync } from "fflate";
import { checkLength, checkSize } from "../../../core/document/limits.ts";
import { Problem } from "../../../core/problem.ts";
import { children, decodeXml, type Element, parseXml } from "../xml.ts";
import { unzip } from "../zip.ts";

export interface Relationship {
  /** The last word of its type, which the strict and the usual format share. */
  kind: string;
  /** A part's path, or an address outside the file. */
  target: string;
  external: boolean;
}

export interface Part {
  path: string;
  root: Element;
  relationships: Map<string | undefined, Relationship>;
}

const NOT_WORD =
  "This is not a Word document, though its name says so. Open it in the program that made it, and save it as .docx.";
const COMPRESSED = /\.(?:png|jpe?g|gif|webp|mp4|xlsx|docx)$/i;

export const relationshipsPath = (path: string): string =>
  posix.join(posix.dirname(path), "_rels", `${posix.basename(path)}.rels`);

/** Refuses an over-long text without the cost of parsing it. */
function checkWords(source: string): void {
  const texts = source
    .replace(/<mc:Fallback>.*?(?:<\/mc:Fallback>|$)/gs, "")
    .matchAll(/<w:t(?: [^<>]*)?>([^<]*)|<\/w:p>/g);
  checkLength(Array.from(texts, (match) => match[1] ?? " ").join(""));
}

/** The parts of a Word file. */
export class Package {
  readonly files: Unzipped;
  readonly main: Part;
  /** Paths are the same in any case. */
  readonly #names: Map<string, string>;
  readonly #parts = new Map<string, Part>();

  constructor(bytes: Uint8Array) {
    checkSize(bytes.length);
    this.files = unzip(bytes);
    this.#names = new Map(Object.keys(this.files).map((name) => [name.replaceAll("\\", "/").toLowerCase(), name]));
    const named = this.#relationships("")
      .values()
      .find(({ kind }) => kind === "officeDocument");
    const main = this.part(named?.target ?? "word/document.xml") ?? this.part("word/document.xml");
    if (main?.root.name !== "w:document") throw new Problem(NOT_WORD);
    this.main = main;
  }

  /** The parts that have been read. */
  get parts(): Part[] {
    return [...this.#parts.values()];
  }

  #nameOf(path: string): string | undefined {
    return this.#names.get(path.toLowerCase()) ?? this.#names.get(path.replaceAll("%20", " ").toLowerCase());
  }

  bytes(path: string): Uint8Array | undefined {
    const name = this.#nameOf(path);
    return name ? this.files[name] : undefined;
  }

  part(path: string): Part | undefined {
    const name = this.#nameOf(path);
    if (name && !this.#parts.has(name)) {
      const source = decodeXml(this.files[name]);
      checkWords(source);
      this.#parts.set(name, { path: name, root: parseXml(source), relationships: this.#relationships(path) });
    }
    return name ? this.#parts.get(name) : undefined;
  }

  /** The main part's "styles", "footnotes" and so on. */
  related(kind: string): Part | undefined {
    const found = this.main.relationships.values().find((relationship) => relationship.kind === kind);
    return found && this.part(found.target);
  }

  #relationships(path: string): Part["relationships"] {
    return new Map(
      children(this.part(relationshipsPath(path))?.root, "Relationship").map(({ attrs }) => {
        const { Id, Type = "", Target = "", TargetMode } = attrs;
        const [kind, external] = [posix.basename(Type), TargetMode === "External"];
        const inside = posix.join(Target.startsWith("/") ? "/" : `/${posix.dirname(path)}`, Target).slice(1);
        return [Id, { kind, external, target: external || kind === "hyperlink" ? Target : inside }];
      }),
    );
  }

  /** The file with new XML for some parts, by path. The others keep their bytes and their order. */
  zip(changed: ReadonlyMap<string, string>): Uint8Array {
    const files: Zippable = {};
    for (const [name, bytes] of Object.entries(this.files))
      files[name] = [bytes, { level: COMPRESSED.test(name) ? 0 : 4 }];
    for (const [name, xml] of changed)
      files[name] = strToU8(xml.replace(/(?<=^.?<\?xml[^>]*encoding=.)utf-16\w*/i, "UTF-8"));
    return zipSync(files, { level: 4 });
  }
}
