import { ANY } from "./code-points.js";
import type { CodePoints, Engine, Instruction } from "./matcher.js";
import { subexpressions, type Regex } from "./regex.js";

type Repeat = Extract<Regex, { op: "repeat" }>;
type Direction = 1 | -1;

/** Counts are 32-bit integers. No match is given this many steps. */
const MAX_COUNT = 2 ** 31 - 1;

interface Assembly {
  code: Instruction[];
  sets: Map<string, CodePoints>;
  registers: number;
}

/** The pattern as a program for the runtimes' backtracking machine, with the semantics of ECMA-262. */
export function engineOf(pattern: Regex): Engine {
  const assembly: Assembly = { code: [], sets: new Map(), registers: 2 * groupsIn(pattern).length };
  const anyStart: Regex = { op: "repeat", regex: { op: "set", set: ANY }, min: 0, max: Infinity, greedy: false };
  if (!isAnchored(pattern)) emit(assembly, anyStart, 1);
  emit(assembly, pattern, 1);
  assembly.code.push({ op: "match" });
  return { kind: "engine", code: assembly.code, sets: [...assembly.sets.values()], registers: assembly.registers };
}

function emit(assembly: Assembly, regex: Regex, direction: Direction): void {
  const { code, sets } = assembly;
  switch (regex.op) {
    case "set":
      sets.set(String(regex.set), regex.set);
      code.push({ op: "take", set: [...sets.keys()].indexOf(String(regex.set)), direction });
      return;
    case "sequence":
      for (const part of direction === 1 ? regex.regexes : regex.regexes.toReversed()) emit(assembly, part, direction);
      return;
    case "choice":
      return emitChoice(assembly, regex.regexes, direction);
    case "repeat":
      return emitRepeat(assembly, regex, direction);
    case "start":
    case "end":
      code.push({ op: regex.op });
      return;
    case "ahead":
    case "behind": {
      // Backtracking skips the inside of a lookaround, so it is these that put its captures back.
      clearCaptures(assembly, regex);
      const look = push(assembly, { op: "look", negate: regex.negate, target: 0 });
      emit(assembly, regex.regex, regex.op === "ahead" ? 1 : -1);
      look.target = code.push({ op: "match" });
      return;
    }
    case "capture": {
      const [from, to] = [startRegister(regex.group), startRegister(regex.group) + 1];
      code.push({ op: "mark", register: direction === 1 ? from : to });
      emit(assembly, regex.regex, direction);
      code.push({ op: "mark", register: direction === 1 ? to : from });
      return;
    }
    case "reference":
      code.push({ op: "again", register: startRegister(regex.group), direction });
  }
}

function emitChoice(assembly: Assembly, alternatives: Regex[], direction: Direction): void {
  const { code } = assembly;
  const exits = alternatives.slice(0, -1).map((alternative) => {
    const fork = push(assembly, { op: "fork", first: code.length + 1, second: 0 });
    emit(assembly, alternative, direction);
    const exit = push(assembly, { op: "jump", target: 0 });
    fork.second = code.length;
    return exit;
  });
  emit(assembly, alternatives.at(-1)!, direction);
  for (const exit of exits) exit.target = code.length;
}

/** Each round clears the captures inside, and an optional round must match something. */
function emitRepeat(assembly: Assembly, { regex, min, max, greedy }: Repeat, direction: Direction): void {
  const { code } = assembly;
  const isBounded = max < MAX_COUNT;
  const counter = min > 0 || isBounded ? assembly.registers++ : undefined;
  const roundStart = mayBeEmpty(regex) ? assembly.registers++ : undefined;
  const jumpIfBelow = (limit: number): { target: number } =>
    push(assembly, { op: "below", register: counter!, limit: Math.min(limit, MAX_COUNT), target: 0 });

  if (counter !== undefined) code.push({ op: "store", register: counter, value: 0 });
  const head = code.length;
  if (roundStart !== undefined && min > 0) code.push({ op: "store", register: roundStart, value: -1 });
  const toRequiredRound = min > 0 ? jumpIfBelow(min) : undefined;
  if (isBounded) jumpIfBelow(max).target = code.length + 1;
  const toEnd = isBounded ? push(assembly, { op: "jump", target: 0 }) : undefined;
  const optionalRound = code.length + 1;
  const fork = push(assembly, { op: "fork", first: optionalRound, second: optionalRound });
  if (roundStart !== undefined) code.push({ op: "mark", register: roundStart });

  if (toRequiredRound !== undefined) toRequiredRound.target = code.length;
  clearCaptures(assembly, regex);
  emit(assembly, regex, direction);
  if (roundStart !== undefined) code.push({ op: "moved", register: roundStart });
  if (counter !== undefined) code.push({ op: "count", register: counter });
  code.push({ op: "jump", target: head });

  fork[greedy ? "second" : "first"] = code.length;
  if (toEnd !== undefined) toEnd.target = code.length;
}

/** Gives the instruction back, so that a target can be filled in once it is known. */
function push<Pushed extends Instruction>({ code }: Assembly, instruction: Pushed): Pushed {
  code.push(instruction);
  return instruction;
}

function clearCaptures({ code }: Assembly, regex: Regex): void {
  for (const group of groupsIn(regex)) {
    const register = startRegister(group);
    code.push({ op: "store", register, value: -1 }, { op: "store", register: register + 1, value: -1 });
  }
}

function startRegister(group: number): number {
  return 2 * (group - 1);
}

function groupsIn(regex: Regex): number[] {
  return subexpressions(regex).flatMap((part) => (part.op === "capture" ? [part.group] : []));
}

function isAnchored(regex: Regex): boolean {
  if (regex.op === "sequence") return regex.regexes.length > 0 && isAnchored(regex.regexes[0]!);
  return regex.op === "choice" ? regex.regexes.every(isAnchored) : regex.op === "start";
}

function mayBeEmpty(regex: Regex): boolean {
  if (regex.op === "sequence") return regex.regexes.every(mayBeEmpty);
  if (regex.op === "choice") return regex.regexes.some(mayBeEmpty);
  if (regex.op === "repeat") return regex.min === 0 || mayBeEmpty(regex.regex);
  return regex.op === "capture" ? mayBeEmpty(regex.regex) : regex.op !== "set";
}

/** An instruction as the runtimes hold it: its place in the list of `Instruction`, and three operands. */
export function encodeInstruction(instruction: Instruction): [opcode: number, a: number, b: number, c: number] {
  switch (instruction.op) {
    case "match":
      return [0, 0, 0, 0];
    case "take":
      return [1, instruction.set, instruction.direction, 0];
    case "fork":
      return [2, instruction.first, instruction.second, 0];
    case "jump":
      return [3, instruction.target, 0, 0];
    case "start":
      return [4, 0, 0, 0];
    case "end":
      return [5, 0, 0, 0];
    case "mark":
      return [6, instruction.register, 0, 0];
    case "store":
      return [7, instruction.register, instruction.value, 0];
    case "count":
      return [8, instruction.register, 0, 0];
    case "below":
      return [9, instruction.register, instruction.limit, instruction.target];
    case "moved":
      return [10, instruction.register, 0, 0];
    case "again":
      return [11, instruction.register, instruction.direction, 0];
    case "look":
      return [12, Number(instruction.negate), instruction.target, 0];
  }
}
