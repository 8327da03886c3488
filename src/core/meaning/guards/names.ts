import { contains } from "../../text/span.ts";
import type { Token } from "../../text/token.ts";
import type { Flag } from "../flag.ts";
import type { Passage } from "../passage.ts";
import type { Guard } from "./guard.ts";

/** Written with a capital, but not anybody's name. */
const NOT_NAMES = /^(?:tv|ok|earth|sun|moon|internet|web|mr|mrs|ms|dr|mom|mum|dad)$/;
/** These say only what kind of place a name is, as in "the Pacific Ocean". */
const KINDS_OF_PLACE = /^(?:mount|ocean)$/;
/** Ways to name one thing. */
const SAME = [
  "us usa america american americans united states",
  "uk britain british united kingdom",
  "france french",
  "spain spanish",
  "england english",
  "scotland scottish scots",
  "ireland irish",
  "wales welsh",
  "netherlands dutch",
  "greece greek greeks",
  "switzerland swiss",
  "denmark danish",
  "poland polish",
  "norway norwegian",
].map((names) => names.split(" "));

const partsOf = (token: Token): string[] => token.folded.replace(/'s?$|\./g, "").split("-");

/** "Ethiopia" and "Ethiopians", but not "Brenner" and "Brennan". */
function isFormOf(name: string, other: string): boolean {
  const derived = (base: string, form: string): boolean =>
    [base, base.replace(/[aeoy]$/, "")].some(
      (stem) => form.startsWith(stem) && /^(?:s|(?:i?an|n)s?|ese|ish|ic|i)$/.test(form.slice(stem.length)),
    );
  return (
    name === other ||
    (Math.min(name.length, other.length) > 2 && (derived(name, other) || derived(other, name))) ||
    SAME.some((names) => names.includes(name) && names.includes(other))
  );
}

/** Returns a test of whether a passage has a name, in any form: inflected, spelt out or as initials. */
function finder(passage: Passage): (name: Token) => boolean {
  const words = passage.tokens.filter((token) => token.kind === "word" && token.text !== "us");
  const forms = new Set(words.flatMap(partsOf));
  const capitals = words.filter((token) => /^\p{Lu}/u.test(token.text));
  const initials = capitals.map((token) => token.folded[0]).join("");
  const names = [...new Set(capitals.flatMap(partsOf))];
  return (name) =>
    partsOf(name).every(
      (part, i) =>
        forms.has(part) ||
        forms.has(part.replace(/s$/, "")) ||
        (i > 0 && !/-\p{Lu}/u.test(name.text)) ||
        NOT_NAMES.test(part) ||
        names.some((other) => isFormOf(part, other)) ||
        (name.text === name.text.toUpperCase() && part.length > 1 && initials.includes(part)),
    );
}

/** Names next to each other are one name. */
function fullNames(passage: Passage): Token[][] {
  const names: Token[][] = [];
  passage.tokens.forEach((token, i) => {
    if (!token.name) return;
    if (passage.tokens[i - 1]?.name) names[names.length - 1].push(token);
    else names.push([token]);
  });
  return names;
}

export const guardNames: Guard = ({ source, output, matches }) => {
  const [inSource, inOutput] = [finder(source), finder(output)];
  const flag = (kind: Flag["kind"], side: "source" | "output", name: Token[], problem: string): Flag => ({
    kind,
    message: `The name “${name.map((token) => token.text).join(" ")}” ${problem}.`,
    [side]: { start: name[0].start, end: name[name.length - 1].end },
  });
  const rendered = (token: Token): boolean =>
    matches.some((match) => contains(match.source, token) && match.output.end > match.output.start);
  return [
    ...fullNames(output)
      .filter(
        (name) => !name.every((token) => inSource(token) || (name.length > 1 && KINDS_OF_PLACE.test(token.folded))),
      )
      .map((name) => flag("name", "output", name, "is not in the original")),
    ...fullNames(source)
      .filter((name) => rendered(name[0]) && !name.some(inOutput))
      .map((name) => flag("dropped", "source", name, "is missing")),
  ];
};
