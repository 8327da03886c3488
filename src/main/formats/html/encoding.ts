import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import sniffEncoding from "html-encoding-sniffer";

/** Follows the byte-order mark, then the declared encoding. Valid UTF-8 is UTF-8: editors leave old declarations in place. */
export const decodeMarkup = (bytes: Uint8Array): string =>
  legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : sniffEncoding(bytes));
