import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { compile } from "../compile.js";
import type { Contract } from "../load/contract.js";
import { UsageError } from "../load/fault.js";
import { findFixtures } from "../load/index.js";
import { pointerOf, valueAt } from "../load/json.js";
import { majorOf } from "../load/version.js";
import { bodyTypes } from "../model/bodies.js";
import type { Model } from "../model/model.js";
import { bytesOf, sampleTrials, trialsOf, type Sampling } from "./samples.js";
import type { Subject, Trial } from "./trial.js";

/** A contract with its fixtures, its schemas' `examples`, and samples of every type. */
export function contractSubject(contract: Contract, sampling: Sampling): Subject {
  const model = compile(contract);
  const fixtures = fixtureTrials(contract, model);
  return {
    label: contract.name,
    contract,
    model,
    types: model.types,
    *trials() {
      yield* fixtures;
      yield* exampleTrials(contract, model);
      yield* sampleTrials(contract, model, model.types, sampling);
    },
  };
}

function fixtureTrials(contract: Contract, model: Model): Trial[] {
  return findFixtures(contract).flatMap((fixture) => {
    const origin = relative(contract.dir, fixture.path);
    // A fixture of an earlier major is labelled for a contract that is gone, and its type may be gone too.
    const current = majorOf(fixture.version) === majorOf(contract.settings.version ?? fixture.version);
    const type = model.types.find(({ name }) => name === fixture.type);
    if (type === undefined && current) {
      throw new UsageError(`${fixture.path} is filed under ${fixture.type}, but ${contract.name} has no such type.`);
    }
    const input = readFileSync(fixture.path);
    const root = model.envelope?.root;
    return [
      ...(type === undefined
        ? []
        : trialsOf(model, type, origin, input, current ? { valid: fixture.valid } : undefined)),
      ...(root === undefined || root === type ? [] : trialsOf(model, root, origin, input)),
    ];
  });
}

function* exampleTrials({ bodies }: Contract, model: Model): Generator<Trial> {
  for (const type of model.types) {
    for (const [index, example] of (type.notes.examples ?? []).entries())
      yield* trialsOf(model, type, `example ${index + 1}`, bytesOf(example));
  }
  const typeOf = bodyTypes(model);
  for (const body of bodies) {
    const type = typeOf(body);
    if (type === undefined) continue;
    for (const { file, path } of body.examples)
      yield* trialsOf(model, type, `the example at ${pointerOf(path)}`, bytesOf(valueAt(file.value, path)!));
  }
}
