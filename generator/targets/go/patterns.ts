import { capitalise } from "../../checks/names.js";
import { encodeInstruction } from "../../checks/patterns/engine.js";
import type { Automaton, Engine, Matcher, Program, Runs } from "../../checks/patterns/matcher.js";
import { count, hex, indented, lines, quote, rows } from "./syntax.js";

/** A function of the text's bytes. Backtracking spends the steps of `tape`. */
export function matchFunction(matcher: Matcher, tape = "t"): string {
  return `pattern${matcher.name}${matcher.program.kind === "engine" ? `.on(${tape})` : ""}.match`;
}

/** A matcher, as `patterns.hbs` places it. */
export function patternView(matcher: Matcher): { name: string; source: string; value: string } {
  // gofmt curls doubled quotes in a comment.
  const source = quote(matcher.source)
    .replaceAll("\\\\", "\\")
    .replace(/(['`])(?=\1)/g, "$1\\");
  return { name: `pattern${matcher.name}`, source, value: indented(programLiteral(matcher.program)) };
}

function programLiteral(program: Program): string {
  switch (program.kind) {
    case "runs":
      return runsLiteral(program);
    case "automaton":
      return automatonLiteral(program);
    case "engine":
      return engineLiteral(program);
  }
}

function rune(code: number): string {
  const character = String.fromCodePoint(code);
  return /[ -&(-[\]-~]/.test(character) ? `'${character}'` : `0x${hex(code)}`;
}

function runsLiteral({ runs, toEnd }: Runs): string {
  const literals = runs.map(({ set, min, max }) => {
    const most = max === Infinity ? "maxText" : count(max);
    return `{${count(min)}, ${most}, ${table("[]rune", set.flat().map(rune), 16)}}`;
  });
  return `newRuns(${toEnd}, ${rows("[]run", literals) ?? "nil"})`;
}

function automatonLiteral({ classCount, firstFinal, accepting, ascii, starts, classes, next }: Automaton): string {
  const acceptingStates = accepting.flatMap((accepts, state) => (accepts ? [state] : []));
  const operands = [
    `${classCount}, ${firstFinal}`,
    table("[]uint32", acceptingStates, 32),
    table("[128]uint8", ascii, 32),
    table("[]rune", starts.map(rune), 16),
    table("[]uint8", classes, 32),
    table("[]uint16", next, classCount * Math.ceil(32 / classCount)),
  ];
  return `newAutomaton(\n${lines(operands.map((operand) => `${operand},`))})`;
}

function engineLiteral({ registers, sets, code }: Engine): string {
  const ranges = sets.map((set) => table("", set.flat().map(rune), 16));
  const instructions = code.map((each) => `{op${capitalise(each.op)}, ${encodeInstruction(each).slice(1).join(", ")}}`);
  return rows("&backtracker", [
    String(registers),
    rows("[][]rune", ranges) ?? "nil",
    table("[]instruction", instructions, 4),
  ])!;
}

function table(type: string, cells: (string | number)[], width: number): string {
  const texts: string[] = [];
  for (let at = 0; at < cells.length; at += width) texts.push(cells.slice(at, at + width).join(", "));
  return rows(type, texts) ?? `${type}{}`;
}
