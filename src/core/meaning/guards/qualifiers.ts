import type { Token } from "../../text/token.ts";
import type { Flag } from "../flag.ts";
import { carriesFact, stemOf, tokensIn } from "../passage.ts";
import type { Guard } from "./guard.ts";

/** A kind of word whose loss changes a claim. */
interface Qualifier {
  kind: Flag["kind"];
  /** Tested on a word and the one after it. */
  marks: RegExp;
  /** Any word that can do the same job in a rewrite. */
  standsIn: RegExp;
  consequence: string;
}

const QUALIFIERS: Qualifier[] = [
  {
    kind: "negation",
    marks:
      /^(?:not|no|never|cannot|nor|neither|none|nobody|nothing|\S+n't) (?!only|just|merely|matter|doubt|sooner|until|less|more|wonder|but|[.,?])/,
    standsIn:
      /^(?:no|not|never|cannot|nor|neither|no(?:ne|body|thing|where)|without|fail.*|lack.*|refus.*|hardly|rarely|few|little|only|stop.*|avoid.*|prevent.*|instead|un(?!der|i|til).{3,}|im(?:possible|polite).*|in(?:correct|visible).*|dis(?:like|agree).*|.{3,}less|.+n't)$/,
    consequence: "the opposite",
  },
  {
    kind: "hedge",
    marks:
      /^(?:may|might|possibly|probably|perhaps|maybe|likely|apparently|allegedly|alleged|reportedly|supposedly|potentially|presumably) (?!\d)|^(?:seem|appear|tend)(?:s|ed)? to|^suggest(?:s|ed)? that|^could (?:be|have)$/,
    standsIn:
      /^(?:may|might|can|cannot|could|would|possibl.|probabl.|perhaps|maybe|likely|chance|risk|sometimes|often|tend.*|most(?:ly)?|usually|apparently|alleged.*|reported.*|supposed.*|potential.*|presumably|seem.*|appear.*|look(?:s|ed)?|suggest.*|think.*|thought|believ.*|say.*|said|claim.*|expect.*|hope.*|allowed|if|.+n't)$/,
    consequence: "a guess as a fact",
  },
];

/** Above this chance of a fault from the meaning model, a lost qualifier is reported even if its claim was reworded. */
const SUSPECT = 0.3;

/** A negation or hedge is lost when nothing stands in for it, while the claim that it governed is still made. */
export const guardQualifiers: Guard = ({ source, output, matches }) =>
  matches.flatMap((match) => {
    const [before, after] = [tokensIn(source, match.source), tokensIn(output, match.output)];
    const survives = (claim?: Token): boolean => !!claim && after.some((token) => stemOf(token) === stemOf(claim));
    return QUALIFIERS.flatMap(({ kind, marks, standsIn, consequence }): Flag[] => {
      if (!after.length || after.some((token) => standsIn.test(token.folded))) return [];
      const lost = before.find(
        (token, i) =>
          !token.name &&
          marks.test(`${token.folded} ${before[i + 1]?.folded ?? "."}`) &&
          (match.risk > SUSPECT || survives(before.slice(i + 1).find(carriesFact))),
      );
      if (!lost) return [];
      return [
        {
          kind,
          message: `“${lost.text}” is gone, so the rewrite may state ${consequence}.`,
          source: lost,
          output: match.output,
        },
      ];
    });
  });
