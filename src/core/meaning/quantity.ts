import type { Span } from "../text/span.ts";
import type { Token } from "../text/token.ts";
import { stemOf } from "./passage.ts";

/** A number as the reader takes it, whether it is written in digits or in words. */
export interface Quantity extends Span {
  value: number;
  unit?: string;
  /** What the words before it make of it: "over 50", "nearly 50", "about 50". */
  bound?: "above" | "below" | "about";
  /** The stem of the thing counted. */
  counted?: string;
  /** Words such as "one", "second" and "both" are often no count at all. They can stand for a number, but need no source. */
  weak: boolean;
}

/** "a,b=x c=y" maps a and b to x, and c to y. */
const table = (entries: string): Map<string, string> =>
  new Map(
    entries.split(/\s+/).flatMap((entry) => {
      const [words, meaning] = entry.split("=");
      return words.split(",").map((word): [string, string] => [word, meaning]);
    }),
  );
const counting = (words: string, from: number, step: number): [string, number][] =>
  words.split(" ").map((word, i) => [word, from + i * step]);

const SMALL = new Map([
  ...counting("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen", 0, 1),
  ...counting("sixteen seventeen eighteen nineteen", 16, 1),
  ...counting("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
]);
const ORDINALS = new Map([
  ...counting("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth", 1, 1),
  ...counting("fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth", 14, 1),
]);
const SCALES = table("dozen=12 hundred=100 thousand=1e3 million=1e6 billion,bn=1e9 trillion=1e12");
const MONEY_SCALES = table("k=1e3 m=1e6");
const IMPLIED = table(
  "both,twice,double,doubled,pair,couple,twin,twins,fortnight=2 triple,tripled,trio=3 once,single=1 half=0.5 " +
    "quarter=0.25 decade=10 century=100 millennium=1000 noon,midday,midnight=12",
);
const YEARS = table("decade,decades=10 century,centuries=100");
const UNITS = table(`%,percent=% $,dollar,dollars=$ £,pound,pounds,lb,lbs=pound €,euro,euros=€ cent,cents=cent
  μg,mcg,microgram,micrograms=μg mg,milligram,milligrams=mg g,gram,grams=g kg,kilo,kilos,kilogram,kilograms=kg
  ton,tons,tonne,tonnes=t oz,ounce,ounces=oz ml,millilitre,millilitres,milliliter,milliliters=ml
  l,litre,litres,liter,liters=l gallon,gallons=gallon tsp,teaspoon,teaspoons=tsp tbsp,tablespoon,tablespoons=tbsp
  nm,nanometre,nanometres,nanometer,nanometers=nm μm,micron,microns=μm mm,millimetre,millimetres,millimeter,millimeters=mm
  cm,centimetre,centimetres,centimeter,centimeters=cm m,metre,metres,meter,meters=m
  km,kph,kilometre,kilometres,kilometer,kilometers=km inch,inches=inch ft,foot,feet=foot yard,yards=yard
  mph,mile,miles=mile acre,acres=acre hectare,hectares=hectare sec,second,seconds=second min,mins,minute,minutes=minute
  h,hr,hrs,hour,hours=hour day,days=day week,weeks=week month,months=month year,years,year-old,year-olds=year
  c,celsius,centigrade=celsius f,fahrenheit=fahrenheit am,a.m.=am pm,p.m.=pm bc,b.c.,bce=bc
  kb=kb mb=mb gb=gb tb=tb w,watt,watts=w kw=kw mw=mw v,volt,volts=v hz=hz khz=khz mhz=mhz ghz=ghz`);
const BOUNDS: [RegExp, Quantity["bound"]][] = [
  [
    /(?:^| )(?:no more than|not more than|less than|fewer than|smaller than|younger than|at most|up to|under|below|nearly|almost|<|≤)$/,
    "below",
  ],
  [
    /(?:^| )(?:(?:more|greater|bigger|larger|longer|older|higher) than|at least|over|above|excess of|upwards of|>|≥)$/,
    "above",
  ],
  [/(?:^| )(?:about|around|approximately|roughly|some|estimated|close to|~)$/, "about"],
];

const numberIn = (words: Map<string, string>, word?: string): number => Number(words.get(word ?? "") ?? Number.NaN);

/** Reads "two hundred and five" or "3.5 million" from `words[from]`. `to` is `from` if no number starts there. */
function readNumber(words: string[], from: number): { value: number; to: number } {
  let [total, group, to] = [0, 0, from];
  if (/^\d/.test(words[to])) group = Number.parseFloat(words[to++].replace(/[, ](?=\d{3})/g, "").replace(/[:,]/, "."));
  for (; to < words.length; to++) {
    const [small, scale] = [SMALL.get(words[to]) ?? ORDINALS.get(words[to]), numberIn(SCALES, words[to])];
    const afterScale = SCALES.has(words[to - 1]) && to > from;
    const afterTens = (SMALL.get(words[to - 1]) ?? 0) >= 20 && (small ?? 10) < 10 && words[to] !== "second";
    if (scale >= 1000) [total, group] = [total + (group || 1) * scale, 0];
    else if (scale) group = (group || 1) * scale;
    else if (small !== undefined && (to === from || afterTens || afterScale || words[to - 1] === "and")) group += small;
    else if (!(words[to] === "and" && afterScale && SMALL.has(words[to + 1]))) break;
  }
  return { value: total + group, to };
}

/** The numbers of one sentence, in order. */
export function quantitiesOf(tokens: Token[]): Quantity[] {
  const parts = tokens.flatMap((token) => {
    const words = token.folded.replace("per-cent", "%").split(/(?<=.)-/);
    return (token.kind === "address" ? [] : words.filter((word) => word !== "-")).map((word) => ({ word, token }));
  });
  const words = parts.map((part) => part.word);
  const quantities: Quantity[] = [];
  for (let i = 0; i < words.length; i++) {
    let { value, to } = readNumber(words, i);
    const weak = to === i || (to === i + 1 && (words[i] === "one" || ORDINALS.has(words[i])));
    if (to === i) [value, to] = [numberIn(IMPLIED, words[i]), i + 1];
    if (Number.isNaN(value)) continue;
    const currency = /^[$£€]$/.test(words[i - 1] ?? "") ? UNITS.get(words[i - 1]) : undefined;
    if (currency && MONEY_SCALES.has(words[to])) value *= numberIn(MONEY_SCALES, words[to++]);
    if (words[i - 2] === "half" && words[i - 1] === "a" && SCALES.has(words[i])) value /= 2;
    const { start } = parts[i].token;
    const sign = tokens[tokens.indexOf(parts[i].token) - 1];
    const beforeSign = tokens[tokens.indexOf(sign) - 1];
    const signed = /^[-−]$/.test(sign?.text) && sign.end === start && beforeSign?.end !== sign.start;
    if (signed || sign?.folded === "minus") value = -value;
    const following = words
      .slice(to, to + 3)
      .join(" ")
      .replace(/^per cent/, "%")
      .replace(/^(?:°|degrees?|square) /, "");
    let unit = currency ?? UNITS.get(following.split(" ")[0]);
    if (YEARS.has(words[to]) && !weak && !/\D$/.test(words[i].replace(/^\D+$/, "0"))) {
      [value, unit] = [value * numberIn(YEARS, words[to++]), "year"];
    }
    const preceding = words
      .slice(Math.max(0, i - 4), currency ? i - 1 : i)
      .join(" ")
      .replace(/ (?:a|an|the)$/, "");
    const next = parts[to]?.token;
    quantities.push({
      start,
      end: (unit && !currency && next ? next : parts[to - 1].token).end,
      value,
      unit,
      bound: BOUNDS.find(([pattern]) => pattern.test(preceding))?.[1],
      counted: next?.pos === "NOUN" ? stemOf(next) : undefined,
      weak,
    });
    i = to - 1;
  }
  return quantities;
}
