const pairs = (codes: string, symbols: string): Map<string, string> =>
  new Map([...codes].map((code, i) => [code, symbols[i]]));

const SYMBOL = pairs(
  "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-@¢£¥«¬®¯°±²³´µ¶·¸¹º»ÒÓÔÖ×ÛÞå",
  "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ−≅′≤∞↔←→↓°±″≥×∝∂•÷≠≡≈®©™√⋅⇔⇒∑",
);
const WINGDINGS = pairs("JLlnoq§¨ßàáâçèØûüýþ", "☺☹●■☐☐▪☐←→↑↓←→➢✗✓☒☑");

const FONTS = new Map([
  ["Symbol", SYMBOL],
  ["Wingdings", WINGDINGS],
]);

/** Text as it shows in a font of symbols, where "5 mm" may be "5 μm". The length stays the same. */
export function readable(text: string, font = ""): string {
  const symbols = FONTS.get(font);
  if (!symbols) return text;
  return text.replace(/[ -\xFF\uF020-\uF0FF]/g, (character) => {
    const code = String.fromCharCode(character.charCodeAt(0) & 0xff);
    return symbols.get(code) ?? (symbols === SYMBOL && /[ -?]/.test(code) ? code : character);
  });
}
