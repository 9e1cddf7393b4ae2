import { encodeInstruction } from "../../checks/patterns/engine.js";
import type { CodePoints, Matcher, Program, Runs } from "../../checks/patterns/matcher.js";
import { runLengths } from "../queries.js";
import { type Scope, usePattern, useRuntime } from "./scope.js";
import { bracketed, escapeOf, stringLiteral, table } from "./syntax.js";

export function printPattern(scope: Scope, matcher: Matcher): string {
  const [name, ...args] = callOf(matcher.program);
  const code = bracketed(`${usePattern(scope, matcher)} = ${useRuntime(scope, name)}(`, args, ")");
  return `# Matches ${stringLiteral(matcher.source).replaceAll("#", "\\x23")}.\n${code}`;
}

function callOf(program: Program): [name: string, ...args: string[]] {
  switch (program.kind) {
    case "runs":
      return ["linear", `r"${program.runs.map(printRun).join("")}${program.toEnd ? "\\Z" : ""}"`];
    case "automaton":
      return [
        "automaton",
        `class_count=${program.classCount}`,
        `ascii_classes=${table(runLengths(program.ascii))}`,
        `starts=${table(program.starts)}`,
        `classes=${table(program.classes)}`,
        `moves=${table(runLengths(program.next))}`,
        `accepting=${table(program.accepting.flatMap((accepts, state) => (accepts ? [state] : [])))}`,
      ];
    case "engine": {
      const sets = program.sets.map((set) => table(set.flatMap(([first, last]) => [first, last + 1])));
      const code = table(program.code.flatMap(encodeInstruction));
      return ["backtracking", String(program.registers), bracketed("[", sets, "]"), code];
    }
  }
}

function printRun({ set, min, max }: Runs["runs"][number]): string {
  const count = min === max ? `{${min}}` : `{${min},${max === Infinity ? "" : max}}`;
  return printClass(set) + (count === "{1}" ? "" : count);
}

function printClass(set: CodePoints): string {
  const print = (point: number): string =>
    /\w/.test(String.fromCodePoint(point)) ? String.fromCodePoint(point) : escapeOf(point);
  const ranges = set.map(([first, last]) => (first === last ? print(first) : `${print(first)}-${print(last)}`));
  return set.length === 1 && set[0]![0] === set[0]![1] ? ranges[0]! : `[${ranges.join("")}]`;
}
