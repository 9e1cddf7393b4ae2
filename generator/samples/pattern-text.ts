import { complement, intersection } from "../checks/patterns/code-points.js";
import type { CodePoints } from "../checks/patterns/matcher.js";
import type { Regex } from "../checks/patterns/regex.js";
import { remember } from "../load/memo.js";
import { CHARACTERS_PER_VALUE, type Effort, MAX_SAMPLE_LENGTH } from "./effort.js";
import type { Random } from "./random.js";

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
export function spellOut(random: Random, effort: Effort, pattern: Regex, stretch: number): string {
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
  const spelt = write(pattern, stretch);
  effort.spent += (MAX_SAMPLE_LENGTH - room) / CHARACTERS_PER_VALUE;
  return spelt;
}
