import { spend } from "./limits.js";
import { countUpTo, type Matcher } from "./patterns.js";

// The machine for patterns that no automaton can match. The engine's own would not count its steps as Rust and Go do.

/** An instruction is four numbers: one of these, and its operands. */
const MATCH = 0;
const TAKE = 1;
const FORK = 2;
const JUMP = 3;
const START = 4;
const END = 5;
const MARK = 6;
const STORE = 7;
const COUNT = 8;
const BELOW = 9;
const MOVED = 10;
const AGAIN = 11;
const LOOK = 12;

const UNSET = -1;

interface Machine {
  code: number[];
  /** As the bounds of a `Run`. */
  sets: number[][];
  text: number[];
  registers: number[];
  /** Pairs: a fork's other way and position, or the complement of a register's number and its earlier value. */
  trail: Int32Array;
  top: number;
}

export function backtracking(registerCount: number, sets: number[][], code: number[]): Matcher {
  return (source) => {
    const text: number[] = [];
    for (const character of source) text.push(character.codePointAt(0)!);
    const registers = Array.from({ length: registerCount }, () => UNSET);
    return matchFrom({ code, sets, text, registers, trail: new Int32Array(16), top: 0 }, 0, 0);
  };
}

function matchFrom(machine: Machine, entry: number, from: number): boolean {
  const { code, sets, text, registers } = machine;
  const floor = machine.top;
  let position = from;
  for (let next = entry; ;) {
    spend(1);
    const at = 4 * next++;
    const a = code[at + 1]!;
    const b = code[at + 2]!;
    switch (code[at]) {
      case MATCH:
        machine.top = floor;
        return true;
      case TAKE: {
        const point = text[b > 0 ? position : position - 1];
        position += b;
        if (point !== undefined && countUpTo(sets[a]!, point) % 2 === 1) continue;
        break;
      }
      case FORK:
        remember(machine, b, position);
        next = a;
        continue;
      case JUMP:
        next = a;
        continue;
      case START:
      case END:
        if (position === (code[at] === START ? 0 : text.length)) continue;
        break;
      case MARK:
      case STORE:
      case COUNT:
        remember(machine, ~a, registers[a]!);
        registers[a] = code[at] === MARK ? position : code[at] === STORE ? b : registers[a]! + 1;
        continue;
      case BELOW:
        if (registers[a]! < b) next = code[at + 3]!;
        continue;
      case MOVED:
        if (registers[a] !== position) continue;
        break;
      case AGAIN:
        position = repeatCapture(machine, a, position, b);
        if (position !== UNSET) continue;
        break;
      case LOOK:
        if (matchFrom(machine, next, position) === (a === 1)) break;
        next = b;
        continue;
    }
    for (next = UNSET; next < 0;) {
      if (machine.top === floor) return false;
      position = machine.trail[--machine.top]!;
      next = machine.trail[--machine.top]!;
      if (next < 0) registers[~next] = position;
    }
  }
}

function remember(machine: Machine, first: number, second: number): void {
  if (machine.top === machine.trail.length) {
    const larger = new Int32Array(2 * machine.top);
    larger.set(machine.trail);
    machine.trail = larger;
  }
  machine.trail[machine.top++] = first;
  machine.trail[machine.top++] = second;
}

/** The position past another copy of a capture's text, or `UNSET`. */
function repeatCapture({ text, registers }: Machine, register: number, position: number, direction: number): number {
  const from = registers[register]!;
  const to = registers[register + 1]!;
  if (from === UNSET || to === UNSET) return position;
  for (let done = 0; done < to - from; done++) {
    const isSame =
      direction > 0 ? text[from + done] === text[position + done] : text[to - 1 - done] === text[position - 1 - done];
    if (!isSame) return UNSET;
    spend(1);
  }
  return position + direction * (to - from);
}
