import { automatonOf, classSets } from "../checks/patterns/automaton.js";
import { complement, intersection } from "../checks/patterns/code-points.js";
import type { Automaton, CodePoints } from "../checks/patterns/matcher.js";
import { parsePattern, type Regex } from "../checks/patterns/regex.js";
import { remember } from "../load/memo.js";
import { CHARACTERS_PER_VALUE, type Effort, effortLeft, MAX_SAMPLE_LENGTH } from "./effort.js";
import type { Random } from "./random.js";

/** The kinds of character to take from a set: the first that it has any of. */
const PREFERRED: CodePoints[] = [
  [
    [0x30, 0x39],
    [0x61, 0x7a],
  ],
  [[0x41, 0x5a]],
  [[0x20, 0x7e]],
  complement([[0xd800, 0xdfff]]),
];

const regexes = new Map<string, Regex>();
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
export function spellOut(random: Random, effort: Effort, pattern: string, stretch: number): string {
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
  const whole = remember(regexes, pattern, () => parsePattern(pattern));
  const spelt = write(whole, stretch);
  effort.spent += (MAX_SAMPLE_LENGTH - room) / CHARACTERS_PER_VALUE;
  return spelt;
}

/** Automata that read one text together, with the sets that take each of them through one class. */
interface Product {
  automata: Automaton[];
  letters: { set: CodePoints; classes: number[] }[];
}

const products = new Map<string, Product>();
const MAX_STATES = 1024;
const MAX_VISITS = 20_000;
/** Trying this many letters is about as much work as building a value. */
const MOVES_PER_VALUE = 8;

function productOf(patterns: string[]): Product {
  const automata = patterns.flatMap((pattern) => automatonOf(parsePattern(pattern), MAX_STATES) ?? []);
  let letters: Product["letters"] = [{ set: PREFERRED.at(-1)!, classes: [] }];
  for (const sets of automata.map(classSets)) {
    letters = letters
      .flatMap(({ set, classes }) =>
        sets.map((other, owner) => ({ set: intersection(set, other), classes: [...classes, owner] })),
      )
      .filter(({ set }) => set.length > 0);
  }
  return { automata, letters };
}

/** One of the shortest texts, of `min` to `max` code points, in which every pattern is found. */
export function searchText(
  random: Random,
  effort: Effort,
  patterns: string[],
  min: number,
  max: number,
): string | undefined {
  const { automata, letters } = remember(products, JSON.stringify(patterns), () => productOf(patterns));
  const queue = [{ states: automata.map(() => 0), text: "", length: 0 }];
  const seen = new Set<string>();
  const isDead = (state: number, index: number): boolean =>
    state >= automata[index]!.firstFinal && !automata[index]!.accepting[state];
  for (const { states, text, length } of queue) {
    if (length >= min && states.every((state, index) => automata[index]!.accepting[state])) return text;
    if (length === max || seen.size > MAX_VISITS) continue;
    effort.spent += letters.length / MOVES_PER_VALUE;
    if (effortLeft(effort) < 0) break;
    for (const { set, classes } of random.shuffled(letters)) {
      const after = automata.map(({ next, classCount }, index) => next[states[index]! * classCount + classes[index]!]!);
      const key = `${Math.min(length + 1, min)}:${after}`;
      if (after.some(isDead) || seen.has(key)) continue;
      seen.add(key);
      queue.push({ states: after, text: text + characterOf(random, set)!, length: length + 1 });
    }
  }
  return undefined;
}
