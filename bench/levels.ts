/** Accuracy of the levels, through `rungs assess --json`, on the dev splits. */
import { calibration } from "../src/core/levels/calibration.ts";
import { CEFR, type Cefr, gradeOf } from "../src/core/levels/scale.ts";
import { mean } from "../src/core/numbers.ts";
import { overlaps, type Span } from "../src/core/text/span.ts";
import type { AssessReport } from "../src/main/cli/assess.ts";
import { type Onestop, readRows, type Tsar } from "../training/rows.ts";
import { averagePrecision, batch, pearson, row, share } from "./harness.ts";

type Text = { text: string };
const assessAll = (texts: string[]): AssessReport[] =>
  batch(
    "assess",
    texts.map((text) => ({ text })),
    "--no-phrases",
  );
const BAND_TOPS = [3, 5, 8, 10, Infinity];
const bandOf = (grade: number): number => BAND_TOPS.findIndex((top) => grade <= top);
const index = (cefr: Cefr | null): number => CEFR.indexOf(cefr as Cefr);

export function levels(data: string): void {
  function measured<Row extends Text>(name: string): (Row & { result: AssessReport })[] {
    const rows = readRows<Row>(`${data}/${name}.jsonl`);
    const results = assessAll(rows.map(({ text }) => text));
    return rows.map((entry, i) => ({ ...entry, result: results[i] }));
  }
  const agreement = (misses: number[]): string =>
    `${share(misses.map((miss) => miss === 0))} / ${share(misses.map((miss) => Math.abs(miss) <= 1))}`;
  const grades: [string, (result: AssessReport) => number][] = [
    ["with the search", (result) => result.grade ?? Number.NaN],
    ["first guess alone", (result) => gradeOf(result.evidence?.firstGuess ?? Number.NaN)],
  ];
  row("Set", "Measure", "Rungs");

  const all = measured<Text & { easiness: number; genre: string }>("levels/clear.dev");
  const clear = all.filter(({ result }) => result.status === "graded");
  const linked = clear.map(({ easiness }) => gradeOf(calibration.link[1] - calibration.link[0] * easiness));
  row("clear", "graded", `${clear.length} of ${all.length}`);
  row(
    "clear",
    "Pearson r of gradeScore",
    pearson(
      clear.map(({ result }) => result.gradeScore ?? 0),
      clear.map(({ easiness }) => -easiness),
    ),
  );
  for (const [name, grade] of grades)
    row(
      "clear",
      `linked grade, exact / within one, ${name}`,
      agreement(clear.map(({ result }, i) => grade(result) - linked[i])),
    );
  row(
    "clear",
    "likely range holds the linked grade",
    share(
      clear.map(({ result: { gradeRange: range } }, i) => !!range && range[0] <= linked[i] && linked[i] <= range[1]),
    ),
  );
  row("clear", "genre", share(clear.map(({ result, genre }) => result.genre === genre)));

  const exemplars = measured<Text & { band: string }>("levels/commoncore.train");
  for (const [name, grade] of grades)
    row(
      "commoncore",
      `right band / within one, ${name}`,
      agreement(exemplars.map(({ result, band }) => bandOf(grade(result)) - bandOf(Number.parseInt(band, 10)))),
    );

  for (const name of ["cambridge", "cefr-texts"]) {
    const texts = measured<Text & { cefr: Cefr }>(`levels/${name}.dev`);
    row(name, "exact level / within one", agreement(texts.map(({ result, cefr }) => index(result.cefr) - index(cefr))));
    row(
      name,
      "likely range holds the level",
      share(texts.map(({ result: { cefrRange: range }, cefr }) => !!range && range[0] <= cefr && cefr <= range[1])),
    );
    const long = texts.filter(({ result }) => result.counts.words > 300);
    const pieces = assessAll(
      long.map(({ result }) =>
        result.sentences
          .filter(({ prose }) => prose)
          .slice(4, 8)
          .map(({ text }) => text)
          .join(" "),
      ),
    );
    row(
      name,
      "score of four sentences less that of their whole text",
      mean(
        pieces.flatMap(({ cefrScore }, i) => (cefrScore === null ? [] : cefrScore - (long[i].result.cefrScore ?? 0))),
      ).toFixed(2),
    );
  }

  for (const name of ["cefr-sp", "readmepp"]) {
    const sentences = measured<Text & { cefr: Cefr; ratings?: Cefr[] }>(`levels/${name}.dev`);
    const scores = sentences.map(({ result }) => mean(result.sentences.map(({ cefrScore }) => cefrScore)));
    row(
      name,
      "Pearson r of the sentence score",
      pearson(
        scores,
        sentences.map(({ cefr, ratings = [cefr] }) => mean(ratings.map(index))),
      ),
    );
  }

  const articles = readRows<Onestop>(`${data}/levels/onestop.dev.jsonl`);
  const [easy, middle, hard] = (["elementary", "intermediate", "advanced"] as const).map((version) =>
    assessAll(articles.map(({ paragraphs }) => paragraphs.map((paragraph) => paragraph[version]).join("\n\n"))),
  );
  for (const score of ["cefrScore", "gradeScore"] as const)
    row(
      "onestop",
      `three versions in order, by ${score}`,
      share(
        articles.map(
          (_, i) =>
            Number(easy[i][score]) < Number(middle[i][score]) && Number(middle[i][score]) < Number(hard[i][score]),
        ),
      ),
    );

  const tsar = readRows<Tsar>(`${data}/simplify/tsar.dev.jsonl`);
  const human = assessAll(tsar.map(({ references }) => references[0]));
  const pairs = [...Map.groupBy(tsar.keys(), (i) => tsar[i].text).values()].map((both) =>
    both.toSorted((a, b) => tsar[a].target.localeCompare(tsar[b].target)),
  );
  row(
    "tsar",
    "human rewrites given their intended level",
    share(tsar.map(({ target }, i) => human[i].cefr === target)),
  );
  row(
    "tsar",
    "A2 scored below B1",
    share(
      pairs
        .filter((both) => both.length === 2)
        .map(([a2, b1]) => Number(human[a2].cefrScore) < Number(human[b1].cefrScore)),
    ),
  );

  const spans = measured<Text & { spans: (Span & { phrase: string; hardShare: number })[] }>("words/cwi.dev").flatMap(
    ({ result, spans }) => {
      const words = result.sentences.flatMap((sentence) => sentence.words);
      const score = (span: Span): number =>
        Math.max(0, ...words.filter((word) => overlaps(word, span)).map((word) => word.difficulty));
      return spans.map((span) => ({
        score: score(span),
        positive: span.hardShare > 0,
        single: !span.phrase.includes(" "),
      }));
    },
  );
  row(
    "cwi",
    "average precision, single words / all spans",
    `${averagePrecision(spans.filter(({ single }) => single))} / ${averagePrecision(spans)}`,
  );
}
