import { contains, sliceOf } from "../../text/span.ts";
import type { Flag } from "../flag.ts";
import type { Passage } from "../passage.ts";
import { type Quantity, quantitiesOf } from "../quantity.ts";
import type { Guard } from "./guard.ts";

const quantitiesIn = (passage: Passage): Quantity[] => passage.sentences.flatMap(({ tokens }) => quantitiesOf(tokens));

const amount = ({ value, unit }: Quantity): number => Number((unit === "%" ? value / 100 : value).toPrecision(12));

const sameValue = (a: Quantity, b: Quantity): boolean => amount(a) === amount(b) || a.value === b.value;

const sameUnit = (a: Quantity, b: Quantity): boolean => !a.unit || !b.unit || a.unit === b.unit;

/** "Over 50" may become "about 50", and "about 50" plain "50". A limit may not be lost, made up or turned round. */
function sameBound({ bound: before }: Quantity, { bound: after }: Quantity): boolean {
  const loose = (bound: Quantity["bound"]): boolean => !bound || bound === "about";
  return (
    before === after ||
    after === "about" ||
    (loose(before) && loose(after)) ||
    (before === "about" && after === "below")
  );
}

export const guardNumbers: Guard = ({ source, output, matches }) => {
  const [before, after] = [quantitiesIn(source), quantitiesIn(output)];
  const flags: Flag[] = [];
  for (const made of after.filter((quantity) => !quantity.weak)) {
    const own = matches.find((match) => contains(match.output, made))?.source;
    const equal = before.filter((quantity) => sameValue(quantity, made));
    const rival = before.find((quantity) => quantity.counted && quantity.counted === made.counted && !quantity.weak);
    const moved = rival && equal.every((quantity) => quantity.counted && quantity.counted !== made.counted);
    if (!moved && equal.some((quantity) => sameUnit(quantity, made) && (quantity.weak || sameBound(quantity, made))))
      continue;
    const lost = before.find((q) => !q.weak && own && contains(own, q) && !after.some((other) => sameValue(q, other)));
    const original = moved ? rival : (equal[0] ?? lost);
    const wrote = sliceOf(output.text, made);
    const had = original && sliceOf(source.text, original);
    const message = !had
      ? `The number “${wrote}” is not in the original.`
      : original && sameValue(original, made) && !sameBound(original, made)
        ? `“${wrote}” is no longer the same limit as in the original.`
        : `“${had}” became “${wrote}”.`;
    flags.push({ kind: "number", message, source: original, output: made });
  }
  const missing = before.filter(
    (quantity) =>
      !quantity.weak &&
      matches.some((match) => contains(match.source, quantity) && match.output.end > match.output.start) &&
      !after.some((other) => sameValue(quantity, other)) &&
      !flags.some((flag) => flag.source === quantity),
  );
  const dropped = (quantity: Quantity): Flag => ({
    kind: "dropped",
    message: `The number “${sliceOf(source.text, quantity)}” is missing.`,
    source: quantity,
  });
  return [...flags, ...missing.map(dropped)];
};
