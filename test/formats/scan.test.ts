import { readdirSync } from "node:fs";
import type { Canvas } from "@napi-rs/canvas";
import { describe, expect, it } from "vitest";
import { readPdf } from "../../src/main/formats/pdf/read.ts";
import { scanNotice } from "../../src/main/formats/scan/notice.ts";
import { readPhoto } from "../../src/main/formats/scan/read.ts";
import { outline, painted, pdfOf, picture, printed, text } from "./pdf-files.ts";

const LINES = ["Scientists in Norway measured the evapo-", "ration of 1,250 litres of water in 1998."];
const SENTENCE = "Scientists in Norway measured the evaporation of 1,250 litres of water in 1998.";

/** Turned a quarter to the left. */
function onItsSide(canvas: Canvas): Canvas {
  const turned = painted(canvas.height, canvas.width, "white");
  turned.getContext("2d").setTransform(0, -1, 1, 0, 0, canvas.width);
  turned.getContext("2d").drawImage(canvas, 0, 0);
  return turned;
}

describe("photos", () => {
  it("reads a slanted page with a table, asks for a check, and writes no file", async () => {
    const { doc, notices } = await readPhoto(
      printed([...LINES, "", "Town\tRain", "Bergen\t106", "Oslo\t53"], 3).encodeSync("png"),
    );
    expect(outline(doc)).toEqual([SENTENCE, "| Town | Rain |", "| Bergen | 106 |", "| Oslo | 53 |"]);
    expect(notices).toEqual([expect.stringContaining("check names and numbers")]);
    expect(readdirSync(".")).not.toContain("eng.traineddata");
  });

  it("turns a photo as its EXIF data says", async () => {
    const jpeg = onItsSide(printed(LINES)).encodeSync("jpeg");
    const exif = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
    expect(outline((await readPhoto(Buffer.concat([jpeg.subarray(0, 2), exif, jpeg.subarray(2)]))).doc)).toEqual([
      SENTENCE,
    ]);
  });

  it("finds which way is up", async () => {
    expect(outline((await readPhoto(onItsSide(printed(LINES)).encodeSync("webp"))).doc)).toEqual([SENTENCE]);
  });

  it("makes no words of a picture's grain", async () => {
    const canvas = painted(400, 300, "white");
    const context = Object.assign(canvas.getContext("2d"), { fillStyle: "black" });
    for (let i = 0; i < 500; i++) context.fillRect((i * i * 7) % 397, (i * 61) % 293, 2 + (i % 7), 2 + (i % 11));
    await expect(readPhoto(canvas.encodeSync("png"))).rejects.toThrow("No words were found in this picture");
  });

  it("refuses a damaged or enormous picture", async () => {
    const png = painted(8, 8, "white").encodeSync("png");
    await expect(readPhoto(png.subarray(0, 30))).rejects.toThrow("damaged");
    for (const offset of [16, 20]) png.writeUInt32BE(20_000, offset);
    await expect(readPhoto(png)).rejects.toThrow("more than 120 megapixels");
  });
});

describe("scanned pages", () => {
  it("reads one among typed pages, though an app has stamped it", async () => {
    const scan = {
      content: [picture(0, 502, 520, 340), ...text(400, 830, "Scanned", { size: 6 })],
      entries: "/CropBox [0 0 520 340]",
    };
    const { doc, notices, pictures } = await readPdf(
      pdfOf([text(72, 150, "Read the next page."), scan], { image: printed(LINES) }),
    );
    expect(outline(doc).slice(0, 2)).toEqual(["Read the next page.", SENTENCE]);
    expect([pictures.size, notices?.[0]]).toEqual([
      0,
      expect.stringContaining("The text of page 2 was read from a scan"),
    ]);
  });

  it("uses a scanner's own text layer, with the same warning", async () => {
    const { doc, notices } = await readPdf(
      pdfOf([[picture(0, 0, 595, 842), "3 Tr", ...text(72, 150, LINES.join("\n"))]]),
    );
    expect([outline(doc), notices]).toEqual([[SENTENCE], scanNotice([1], [])]);
  });

  it("names pages in ranges", () => {
    expect(scanNotice([1, 2, 3, 7], [4])).toEqual([
      expect.stringContaining("pages 1–3 and 7"),
      "No words could be read on page 4.",
    ]);
  });
});
