import { conjunctionOf } from "./checks/conjunction.js";
import { checksOfEntry, plainEntry } from "./checks/entry.js";
import { finishPlan } from "./checks/finish.js";
import { misplacedMarks } from "./checks/marks.js";
import { planMeters } from "./checks/meter.js";
import { createPlaces } from "./checks/places.js";
import type { Entry } from "./checks/plan.js";
import { createPlanner } from "./checks/planner.js";
import type { Planner } from "./checks/planning.js";
import type { Contract, Output } from "./load/contract.js";
import { FaultError } from "./load/fault.js";
import { remember } from "./load/maps.js";
import type { Schema } from "./load/schema.js";
import { buildModel } from "./model/index.js";
import { applyMappings } from "./model/mappings.js";
import type { Model } from "./model/model.js";
import { RESERVED_TYPE_NAMES } from "./model/reserved.js";

/** The model and plan of a contract, with the `types` of an output. Throws a `FaultError` with every fault that it finds. */
export function compile(contract: Contract, output?: Output): Model {
  return planning(contract, (planner) => {
    planner.faults.push(...misplacedMarks(contract));
    const model = buildModel(planner);
    if (output !== undefined && planner.faults.length === 0)
      planner.faults.push(...applyMappings(model.types, contract, output));
    return model;
  });
}

/** A model in which each variant holds its whole JSON, for targets that know only shapes. */
export function compileWithoutForms(contract: Contract): Model {
  return planning(contract, (planner) => buildModel(planner, false));
}

/** The checks of any of a contract's schemas, without a model: one entry for each list of schemas that apply together. */
export function compileSchemas(contract: Contract, conjunctions: Schema[][]): Entry[] {
  return planning(contract, (planner) => {
    const entries = conjunctions.map((schemas) => plainEntry(planner, conjunctionOf(schemas)));
    planMeters(planner, entries);
    finishPlan(planner, {
      usual: entries.map(({ accept }) => accept),
      checks: entries.flatMap(checksOfEntry),
      matchers: [],
      repeated: [],
    });
    return entries;
  });
}

const placesOf = new WeakMap<Contract, Planner["places"]>();

function planning<T>(contract: Contract, work: (planner: Planner) => T): T {
  const places = remember(placesOf, contract, () => createPlaces(contract, RESERVED_TYPE_NAMES));
  const planner = createPlanner(contract, places);
  const result = work(planner);
  if (planner.faults.length > 0) throw new FaultError(planner.faults);
  return result;
}
