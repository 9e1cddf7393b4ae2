import { type Claim, capitalise, identifier, ignoreCase, pascal, settle, wordsOf } from "../checks/names.js";

/** How a key is spelt, which is all that sets `max_wait` apart from `maxWait`. */
export function styleOf(text: string): string {
  if (text === "") return "String";
  if (!/[a-z]/.test(text) && /[A-Z]/.test(text)) return "Upper";
  if (text.includes("_")) return "Snake";
  if (text.includes("-")) return "Kebab";
  return /^[A-Z]/.test(text) ? "Pascal" : /[A-Z]/.test(text) ? "Camel" : "Lower";
}

/** Letters and digits, with at most a separator between them. Such text has the better claim to a name. */
function isPlain(text: string): boolean {
  return /^[A-Za-z0-9]+([-_ ][A-Za-z0-9]+)*$/.test(text);
}

function candidatesFor(text: string, name: string, isField: boolean): string[] {
  const prefix = isField ? "N" : "V";
  const spelt = wordsOf(text, true).map(capitalise).join("");
  const style = styleOf(text);
  const names = isPlain(text) || text === "" ? [name, name + style, spelt + style] : [name, spelt, spelt + style];
  return names.map((candidate) => (isField && /^\p{L}/u.test(candidate) ? candidate : identifier(candidate, prefix)));
}

function fieldClaim(key: string): Claim {
  const name = wordsOf(key).map(capitalise).join("");
  return {
    names: candidatesFor(key, name === "Extra" ? "ExtraField" : name, true),
    rank: isPlain(key) && name !== "Extra" ? 0 : 1,
    identity: key,
  };
}

/** The words of each of a record's fields. */
export function fieldWords(keys: string[]): string[][] {
  return settle(keys.map(fieldClaim), ["Extra"], ignoreCase).map((name) => name.split(/(?=\p{Lu})/u).map(ignoreCase));
}

/** The names of an enum's members. `given` is the name in `x-values`. */
export function memberNames(members: { value: string | number; given?: string }[], open: boolean): string[] {
  const claims = members.map(({ value, given }) => {
    const text = typeof value === "number" ? String(value).replace("-", "minus ") : value;
    // `1.5` and `15` must not look alike.
    const name = pascal(text.replace(/(?<=\d)\.(?=\d)/g, " dot "));
    const names = open && ignoreCase(name) === "unknown" ? ["UnknownValue"] : candidatesFor(text, name, false);
    if (given !== undefined) return { names: [identifier(pascal(given), "V"), ...names], rank: 0, identity: text };
    return { names, rank: isPlain(text) ? 1 : 2, identity: text };
  });
  return settle(claims, open ? ["Unknown", "Self"] : ["Self"], ignoreCase);
}
