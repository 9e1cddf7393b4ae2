import { alphabetOf, numberKeys } from "./alphabet.js";
import { OverBudget } from "../budget.js";
import { ANY, LAST_CODE_POINT, union } from "./code-points.js";
import { determinise } from "./determinise.js";
import { graphOf } from "./graph.js";
import type { Automaton, CodePoints } from "./matcher.js";
import { minimise } from "./minimise.js";
import { subexpressions, type Regex } from "./regex.js";

const MAX_CLASSES = 256;
/** How much larger than the result an automaton may be before it is minimised. */
const SLACK = 4;

/** The smallest automaton for the texts in which the pattern is found, if there is one of at most `maxStates`. */
export function automatonOf(regex: Regex, maxStates: number): Automaton | undefined {
  const regexes = subexpressions(regex);
  if (!regexes.every(isSupported)) return undefined;
  const alphabet = alphabetOf([ANY, ...regexes.flatMap((part) => (part.op === "set" ? [part.set] : []))]);
  if (alphabet.size > MAX_CLASSES * 2) return undefined;

  let table;
  try {
    table = minimise(determinise(graphOf(regex, alphabet), alphabet.size, maxStates * SLACK));
  } catch (error) {
    if (error instanceof OverBudget) return undefined;
    throw error;
  }
  const { width, next, accepting, firstFinal } = table;

  // Letters that every state treats alike are one class.
  const columns = Array.from({ length: width }, (_, letter) =>
    accepting.map((_, state) => next[state * width + letter]).join(),
  );
  const { ids: classOf, firsts } = numberKeys(columns);
  if (accepting.length > maxStates || firsts.length > MAX_CLASSES) return undefined;

  const ascii: number[] = [];
  const starts: number[] = [];
  const classes: number[] = [];
  alphabet.starts.forEach((start, index) => {
    const end = alphabet.starts[index + 1] ?? Infinity;
    const owner = classOf[alphabet.letters[index]!]!;
    while (ascii.length < Math.min(end, 128)) ascii.push(owner);
    if (end <= 128 || classes.at(-1) === owner) return;
    starts.push(Math.max(start, 128));
    classes.push(owner);
  });
  return {
    kind: "automaton",
    ascii,
    starts,
    classes,
    classCount: firsts.length,
    next: accepting.flatMap((_, state) => firsts.map((letter) => next[state * width + letter]!)),
    accepting,
    firstFinal,
  };
}

/** A lookbehind is decided by the text already read, so it may not itself look ahead. */
function isSupported(regex: Regex): boolean {
  if (regex.op === "behind") return subexpressions(regex).every(({ op }) => op !== "ahead" && op !== "end");
  return regex.op !== "reference";
}

/** The code points of each class. */
export function classSets({ ascii, starts, classes, classCount }: Automaton): CodePoints[] {
  const sets = Array.from({ length: classCount }, (): CodePoints => []);
  ascii.forEach((owner, point) => sets[owner]!.push([point, point]));
  classes.forEach((owner, index) =>
    sets[owner]!.push([starts[index]!, (starts[index + 1] ?? LAST_CODE_POINT + 1) - 1]),
  );
  return sets.map(union);
}
