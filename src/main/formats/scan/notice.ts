import { runsOf } from "../pdf/layout/box.ts";

const CHECK = "Some words may be misread or missing, so check names and numbers against the original.";

export const PHOTO_NOTICE = `This text was read from a picture. ${CHECK}`;

export const NO_WORDS = {
  pdf: "No words were found in this PDF: its pages are blank, or hold only pictures. If it is a scan, scan it again more sharply.",
  photo:
    "No words were found in this picture. Take it again from straight above, in good light, with the printed text filling the frame.",
};

/** "page 2", or "pages 1–3 and 7". */
function named(pages: number[]): string {
  const ranges = runsOf(pages, (page, before) => page > before + 1).map((run) =>
    run[1] ? `${run[0]}–${run.at(-1)}` : `${run[0]}`,
  );
  return `${pages[1] ? "pages" : "page"} ${new Intl.ListFormat("en-GB").format(ranges)}`;
}

/** For the numbers of the pages whose words were recognised, and of those on which none could be. */
export const scanNotice = (scanned: number[], wordless: number[]): string[] => [
  ...(scanned.length ? [`The text of ${named(scanned)} was read from a scan. ${CHECK}`] : []),
  ...(wordless.length ? [`No words could be read on ${named(wordless)}.`] : []),
];
