import { Problem } from "../problem.ts";

const MOST_MEGABYTES = 100;
export const MOST_BYTES = MOST_MEGABYTES * 2 ** 20;
const MOST_UNZIPPED_MEGABYTES = 400;
const MOST_WORDS = 500_000;

export function checkSize(bytes: number): void {
  if (bytes > MOST_BYTES)
    throw new Problem(`This file is larger than ${MOST_MEGABYTES} MB. Split it into smaller files.`);
}

export function checkUnzippedSize(bytes: number): void {
  if (bytes > MOST_UNZIPPED_MEGABYTES * 2 ** 20)
    throw new Problem(`This file unpacks to more than ${MOST_UNZIPPED_MEGABYTES} MB. Split it into smaller files.`);
}

/** A very long run with no space counts as many words. */
export function checkLength(text: string): void {
  if (
    text
      .matchAll(/\S{1,30}/g)
      .drop(MOST_WORDS)
      .next().done
  )
    return;
  throw new Problem(`This text has more than ${MOST_WORDS.toLocaleString("en")} words. Split it into smaller parts.`);
}
