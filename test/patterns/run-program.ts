import { includes } from "../../generator/checks/patterns/code-points.js";
import { encodeInstruction } from "../../generator/checks/patterns/engine.js";
import type { Program } from "../../generator/checks/patterns/matcher.js";
import { backtracking } from "../../templates/typescript/runtime/index.js";

/** The plainest reading of the comments in matcher.ts, and the TypeScript runtime's machine. */
export function runProgram(program: Program, text: string): boolean {
  const points = Array.from(text, (character) => character.codePointAt(0)!);
  switch (program.kind) {
    case "runs": {
      let at = 0;
      for (const { set, min, max } of program.runs) {
        const from = at;
        while (at - from < max && at < points.length && includes(set, points[at]!)) at++;
        if (at - from < min) return false;
      }
      return !program.toEnd || at === points.length;
    }
    case "automaton": {
      let state = 0;
      for (const point of points) {
        if (state >= program.firstFinal) break;
        const owner = program.ascii[point] ?? program.classes[program.starts.findLastIndex((start) => start <= point)]!;
        state = program.next[state * program.classCount + owner]!;
      }
      return program.accepting[state]!;
    }
    case "engine":
      return backtracking(
        program.registers,
        program.sets.map((set) => set.flatMap(([first, last]) => [first, last + 1])),
        program.code.flatMap(encodeInstruction),
      )(text);
  }
}
