import { encodeInstruction } from "../../checks/patterns/engine.js";
import type { Automaton, CodePoints, Program, Runs } from "../../checks/patterns/matcher.js";
import { runLengths } from "../queries.js";
import { nativeAutomaton, type NativePattern, nativeRuns } from "./regex.js";
import { callRuntime, type Scope } from "./scope.js";
import { listLiteral, PURE } from "./syntax.js";

/** The code of a function from a string to a verdict. */
export function printProgram(scope: Scope, program: Program): string {
  const call = (name: string, ...args: (string | number)[]): string => `${PURE} ${callRuntime(scope, name, ...args)}`;
  const native = (pattern: NativePattern | undefined): string | undefined =>
    pattern && call("linear", `/${pattern.source}/`, ...(pattern.maxLength === undefined ? [] : [pattern.maxLength]));
  switch (program.kind) {
    case "runs":
      return native(nativeRuns(program)) ?? call("runs", printRuns(program), String(program.toEnd));
    case "automaton":
      return native(nativeAutomaton(program)) ?? call("automaton", printTables(program));
    case "engine":
      return call(
        "backtracking",
        program.registers,
        printSets(program.sets),
        listLiteral(program.code.flatMap(encodeInstruction)),
      );
  }
}

function printRuns({ runs }: Runs): string {
  return `[\n${runs.map(({ set, min, max }) => `  [${min}, ${max}, ${printBounds(set)}],\n`).join("")}]`;
}

function printSets(sets: CodePoints[]): string {
  return `[\n${sets.map((set) => `  ${printBounds(set)},\n`).join("")}]`;
}

function printBounds(set: CodePoints): string {
  return listLiteral(
    set.flatMap(([first, last]) => [first, last + 1]),
    "  ",
  );
}

function printTables({ ascii, starts, classes, classCount, next, accepting, firstFinal }: Automaton): string {
  const acceptingStates = accepting.flatMap((accepts, state) => (accepts ? [state] : []));
  const tables = { ascii: runLengths(ascii), starts, classes, next: runLengths(next), accepting: acceptingStates };
  const lines = Object.entries(tables).map(([name, table]) => `  ${name}: ${listLiteral(table, "  ")},\n`);
  return `{\n  classCount: ${classCount},\n  firstFinal: ${firstFinal},\n${lines.join("")}}`;
}
