import type { Program } from "../../checks/patterns/matcher.js";
import type { Step, Test } from "../../checks/plan.js";

// A string that must be ASCII needs no test for lone surrogates, which costs as much as a short pattern does.

/** Whether only an ASCII string can pass the test. */
export function impliesAscii(test: Test): boolean {
  return test.op === "all"
    ? test.tests.some(impliesAscii)
    : test.op === "matches" && takesOnlyAscii(test.matcher.program);
}

/** Whether the steps fail on every string that isn't ASCII. */
export function demandsAscii(steps: Step[]): boolean {
  return steps.some((step) => step.op === "if" && step.ifFalse[0]?.op === "fail" && impliesAscii(step.test));
}

function takesOnlyAscii(program: Program): boolean {
  switch (program.kind) {
    case "runs":
      return program.toEnd && program.runs.every(({ set }) => set.every(([, last]) => last < 128));
    case "automaton": {
      const { accepting, classCount, classes, firstFinal, next } = program;
      const wide = [...new Set(classes)];
      const isDead = (state: number): boolean => state >= firstFinal && !accepting[state];
      return accepting.every((_, state) => wide.every((of) => isDead(next[state * classCount + of]!)));
    }
    case "engine":
      return false;
  }
}
