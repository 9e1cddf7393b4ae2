import type { Automaton, CodePoints, Program, Runs } from "../../checks/patterns/matcher.js";
import { callRuntime, type Scope } from "./scope.js";
import { listLiteral, PURE, stringLiteral } from "./syntax.js";

type Run = Runs["runs"][number];

/** The engine keeps a frame for each turn of a counted loop, so long ones are left to the runtime. */
const MAX_NATIVE_COUNT = 10_000;

/** The code of a function from a string to a verdict. */
export function printProgram(scope: Scope, program: Program): string {
  switch (program.kind) {
    case "runs":
      return printRuns(scope, program);
    case "automaton":
      return `${PURE} ${callRuntime(scope, "automaton", printTables(program))}`;
    case "engine": {
      const pattern = `${PURE} new RegExp(${stringLiteral(program.source)}, "u")`;
      return `${PURE} ${callRuntime(scope, "backtracking", pattern)}`;
    }
  }
}

/** Runs never give anything back, so the engine's native code takes linear time on them, and beats a loop. */
function printRuns(scope: Scope, { runs, toEnd }: Runs): string {
  const units = runs.map(unitsOf);
  if (units.every((set) => set !== undefined)) {
    const terms = runs.map((run, index) => printClass(units[index]!) + quantifier(run));
    return `${PURE} ${callRuntime(scope, "backtracking", `/^${terms.join("")}${toEnd ? "$" : ""}/`)}`;
  }
  const sequence = runs.map(({ set, min, max }) => {
    const bounds = set.flatMap(([first, last]) => [first, last + 1]);
    return `  [${min}, ${max}, ${listLiteral(bounds, "  ")}],\n`;
  });
  return `${PURE} ${callRuntime(scope, "runs", `[\n${sequence.join("")}]`, String(toEnd))}`;
}

/** The run's set as UTF-16 units, if counting those instead of code points comes to the same. */
function unitsOf({ set, min, max }: Run): CodePoints | undefined {
  if (min > MAX_NATIVE_COUNT || (max > MAX_NATIVE_COUNT && max !== Infinity)) return undefined;
  const basic = set.flatMap(([first, last]): CodePoints => {
    const parts: CodePoints = [
      [first, Math.min(last, 0xd7ff)],
      [Math.max(first, 0xe000), Math.min(last, 0xffff)],
    ];
    return parts.filter(([from, to]) => from <= to);
  });
  const [first, last] = set.at(-1) ?? [0, 0];
  if (last <= 0xffff) return basic;
  const takesAllPairs = first <= 0x10000 && last === 0x10ffff && min <= 1 && max === Infinity;
  return takesAllPairs ? [...basic, [0xd800, 0xdfff]] : undefined;
}

function printClass(set: CodePoints): string {
  const unit = (code: number): string => {
    const character = String.fromCharCode(code);
    if (/[\w!"#%&',:;=@~ ]/.test(character)) return character;
    if (character === "-" && set.length === 1 && set[0]![0] === set[0]![1]) return character;
    return /[$(-/?[-^{-}]/.test(character) ? `\\${character}` : `\\u${code.toString(16).padStart(4, "0")}`;
  };
  const ranges = set.map(([first, last]) => (first === last ? unit(first) : `${unit(first)}-${unit(last)}`));
  return set.length === 1 && set[0]![0] === set[0]![1] ? ranges[0]! : `[${ranges.join("")}]`;
}

function quantifier({ min, max }: Run): string {
  if (max === Infinity) return ["*", "+"][min] ?? `{${min},}`;
  if (min === max) return min === 1 ? "" : `{${min}}`;
  return max === 1 ? "?" : `{${min},${max}}`;
}

function printTables({ ascii, starts, classes, classCount, next, accepting, firstFinal }: Automaton): string {
  const acceptingStates = accepting.flatMap((accepts, state) => (accepts ? [state] : []));
  const tables = { ascii: runLengths(ascii), starts, classes, next: runLengths(next), accepting: acceptingStates };
  const lines = Object.entries(tables).map(([name, table]) => `  ${name}: ${listLiteral(table, "  ")},\n`);
  return `{\n  classCount: ${classCount},\n  firstFinal: ${firstFinal},\n${lines.join("")}}`;
}

function runLengths(values: number[]): number[] {
  const pairs: number[] = [];
  for (const value of values) {
    if (pairs.at(-1) === value) pairs[pairs.length - 2]!++;
    else pairs.push(1, value);
  }
  return pairs;
}
