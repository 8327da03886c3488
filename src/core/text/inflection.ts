import { zipf } from "./lexicon.ts";

const IRREGULAR = new Map(
  (
    "arise arose arisen,bear bore borne,beat beaten,become became,begin began begun,bend bent,bite bit bitten," +
    "blow blew blown,break broke broken,breed bred,bring brought,build built,buy bought,catch caught," +
    "choose chose chosen,cling clung,come came,creep crept,deal dealt,dig dug,do did done,draw drew drawn," +
    "drink drank drunk,drive drove driven,eat ate eaten,fall fell fallen,feed fed,feel felt,fight fought,find found," +
    "flee fled,fly flew flown,forget forgot forgotten,freeze froze frozen,get got,give gave given,go went gone," +
    "grow grew grown,hang hung,have has had,hear heard,hide hid hidden,hold held,keep kept,know knew known,lay laid," +
    "lead led,leave left,lend lent,lie lay lying,lose lost,make made,mean meant,meet met,pay paid,ride rode ridden," +
    "ring rang rung,rise rose risen,run ran,say said,see saw seen,seek sought,sell sold,send sent,shake shook shaken," +
    "shine shone,shoot shot,show shown,sing sang sung,sink sank sunk,sit sat,sleep slept,slide slid," +
    "speak spoke spoken,spend spent,spin spun,stand stood,steal stole stolen,stick stuck,strike struck,sweep swept," +
    "swim swam swum,swing swung,take took taken,teach taught,tear tore torn,tell told,think thought," +
    "throw threw thrown,understand understood,wake woke woken,wear wore worn,win won,write wrote written"
  )
    .split(",")
    .map((line) => line.split(" "))
    .flatMap((forms) => forms.map((form) => [form, forms] as const)),
);

function regularForms(base: string): string[] {
  const stem = base.replace(/(?<=[^aeiou])y$/, "i");
  const doubled = /[^aeiou][aeiou][^aeiouwxy]$/.test(base) ? [base + base.at(-1)] : [];
  const likeliest = (forms: string[]): string[] => forms.sort((a, b) => zipf(b) - zipf(a)).slice(0, 1);
  return [
    /(?:[sxzoi]|[cs]h)$/.test(stem) ? `${stem}es` : `${stem}s`,
    ...likeliest([stem.replace(/e$/, ""), ...doubled].map((part) => `${part}ed`)),
    ...likeliest([base.replace(/(?<!e)e$/, ""), ...doubled].map((part) => `${part}ing`)),
  ];
}

/** The forms of a verb, given its base or an irregular form. Only forms that the word list has are given. */
export function verbForms(verb: string): string[] {
  const irregular = IRREGULAR.get(verb);
  const base = irregular?.[0] ?? verb;
  const regular = regularForms(base).filter((form) => !irregular || !form.endsWith("ed") || base === "show");
  return [...new Set([base, ...(irregular ?? []), ...regular])].filter((form) => zipf(form) > 1.5);
}
