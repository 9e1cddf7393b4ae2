import { complement, intersection } from "../checks/patterns/code-points.js";
import type { CodePoints } from "../checks/patterns/matcher.js";
import type { Regex } from "../checks/patterns/regex.js";
import { remember } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { statedBy, boundsOf } from "../load/subschemas.js";
import type { Builder, Spot } from "./builder.js";
import { CHARACTERS_PER_VALUE, MAX_SAMPLE_LENGTH } from "./effort.js";
import type { Random } from "./random.js";
import { plausibleText, word } from "./words.js";

/** Strings that may satisfy the parts, the most plausible first. */
export function* stringsFor(builder: Builder, parts: Schema[], { name, variety = 0 }: Spot): Generator<string> {
  const { random } = builder;
  const { min, max } = boundsOf(parts, "Length");
  if (min > max || min > MAX_SAMPLE_LENGTH) return;
  const patterns = statedBy(parts, "pattern");
  const formats = statedBy(parts, "format");
  const fitted = (text: string): string => {
    const points = [...text];
    while (points.length < min) points.push(...word(random));
    return points.slice(0, max).join("");
  };

  if (variety > 20) yield fitted(plausibleText(random, name, formats[0]) + random.between(0, variety * 4));
  for (let round = 0; round < (formats.length > 0 ? 8 : 2); round++)
    yield fitted(plausibleText(random, name, formats[0]));
  yield fitted(word(random));
  for (let round = 0; round < 6 && patterns.length > 0; round++) {
    const text = spellOut(builder, random.pick(patterns), Math.min(Math.max(round < 4 ? 8 : 2, min * 2), max));
    yield text;
    yield fitted(text);
  }
}

function range(first: string, last: string): CodePoints[number] {
  return [first.codePointAt(0)!, last.codePointAt(0)!];
}

/** The kinds of character to take from a set: the first that it has any of. */
const PREFERRED: CodePoints[] = [
  [range("0", "9"), range("a", "z")],
  [range("A", "Z")],
  [range(" ", "~")],
  complement([[0xd800, 0xdfff]]),
];

const choices = new WeakMap<CodePoints, CodePoints[]>();

function characterOf(random: Random, set: CodePoints): string | undefined {
  const kinds = remember(choices, set, () =>
    PREFERRED.map((kind) => intersection(set, kind)).filter(({ length }) => length > 0),
  );
  if (kinds.length === 0) return undefined;
  const ranges = random.chance(0.97) ? kinds[0]! : random.pick(kinds.slice(0, Math.max(1, kinds.length - 1)));
  return String.fromCodePoint(random.between(...random.pick(ranges)));
}

/** A text spelt out from the pattern, with about `stretch` rounds of a repeat. It ignores lookarounds, so it may not match. */
function spellOut({ random, effort, regexOf }: Builder, pattern: string, stretch: number): string {
  const captures = new Map<number, string>();
  let room = MAX_SAMPLE_LENGTH;

  function write(regex: Regex, rounds: number): string {
    room--;
    switch (regex.op) {
      case "set":
        return characterOf(random, regex.set) ?? "";
      case "sequence":
        return regex.regexes.map((part) => write(part, rounds)).join("");
      case "choice":
        return write(random.pick(regex.regexes), rounds);
      case "repeat": {
        const most = Math.min(regex.max, regex.min + (regex.regex.op === "set" ? rounds : Math.ceil(rounds / 4)));
        let count = random.between(most - regex.min > 3 ? Math.max(regex.min, most >> 1) : regex.min, most);
        let text = "";
        while (count-- > 0 && room > 0) text += write(regex.regex, Math.min(rounds, 6));
        return text;
      }
      case "capture":
        return captures.set(regex.group, write(regex.regex, rounds)).get(regex.group)!;
      case "reference": {
        const text = room > 0 ? (captures.get(regex.group) ?? "") : "";
        room -= text.length;
        return text;
      }
      case "start":
      case "end":
      case "ahead":
      case "behind":
        return "";
    }
  }
  const spelt = write(regexOf(pattern), stretch);
  effort.spent += (MAX_SAMPLE_LENGTH - room) / CHARACTERS_PER_VALUE;
  return spelt;
}
