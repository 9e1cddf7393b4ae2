import { evaluateSchemas } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import type { Json } from "../load/json.js";
import { remember } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { candidatesFor } from "./candidates.js";
import { readingOf } from "./meaning/read.js";
import type { Reading } from "./meaning/reading.js";
import { createSolver, type Solver } from "./solver.js";
import type { Term } from "./term.js";
import { UNKNOWN, type Answer } from "./theory.js";

const sessions = new WeakMap<Contract, { reading: Reading; solver: Solver }>();

function ask(contract: Contract, satisfies: Schema[], fails: Schema[] = []): { goal: Term; solver: Solver } {
  const { reading, solver } = remember(sessions, contract, () => {
    const fresh = readingOf([contract]);
    return { reading: fresh, solver: createSolver(fresh.terms, contract.schemas.length) };
  });
  const { and, not } = reading.terms;
  return { goal: and([reading.accepts(satisfies), ...fails.map((schema) => not(reading.accepts([schema])))]), solver };
}

/** A small value that satisfies all the schemas, confirmed by running them; or a proof of `none`. */
export function findValue(contract: Contract, schemas: Schema[]): Answer {
  const { goal, solver } = ask(contract, schemas);
  const answer = solver.find(goal);
  if (answer.kind !== "value") return answer;
  const [accepts] = evaluateSchemas(contract, [schemas]);
  for (const value of candidatesFor(goal, solver)) if (accepts!(value)) return { kind: "value", value };
  return UNKNOWN;
}

/** Whether no value satisfies all of `satisfies` and none of `fails`. It runs nothing, so it is cheaper than `findValue`. */
export function provesNone(contract: Contract, satisfies: Schema[], fails: Schema[] = []): boolean {
  const { goal, solver } = ask(contract, satisfies, fails);
  return solver.find(goal).kind === "none";
}

/** A small value that the solver takes to satisfy the schemas. It can't see into every rule, so the caller has to check. */
export function suggestValue(contract: Contract, schemas: Schema[]): Json | undefined {
  const { goal, solver } = ask(contract, schemas);
  return candidatesFor(goal, solver).next().value;
}
