import { type Json, type Scalar, canonical, isScalar } from "../../load/json.js";
import { type Schema, type ValueNote, noteKeyOf } from "../../load/schema.js";
import type { Conjunction } from "../conjunction.js";
import { distinctValues } from "../inference.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, all, any, demand, fail, not, when } from "../steps.js";
import { comparesAsDouble } from "../tags.js";
import { describeValues, issueOf } from "./issues.js";
import { isRounded } from "./numbers.js";
import { versionGate } from "./versions.js";

/** `const` and `enum`. */
export function listedSteps(planner: Planner, conjunction: Conjunction): Step[] {
  const rounded = isRounded(conjunction);
  return conjunction.parts.flatMap((part) => {
    const closed = (keyword: string, values: Json[] | undefined): Step[] =>
      values === undefined || part.open
        ? []
        : demand(isAmong(values, rounded), issueOf(part, keyword, describeValues(distinctValues(values))));
    const tooNew = (part.values === undefined ? [] : (part.enum ?? [])).flatMap((value) => {
      const gate = versionGate(planner, [{ since: noteOn(part, value)?.since }], "has a value that");
      return gate === undefined ? [] : when(all([isAmong([value], rounded), not(gate.test)]), fail(gate.issue));
    });
    return [
      ...closed("const", part.const === undefined ? undefined : [part.const]),
      ...closed("enum", part.enum),
      ...tooNew,
    ];
  });
}

/** The entry of `x-values` for a member. */
export function noteOn(schema: Schema, value: Json): ValueNote | undefined {
  return schema.values?.get(noteKeyOf(value));
}

export function isAmong(listed: Json[], rounded = false): Condition {
  const values = distinctValues(listed.map((value) => (rounded && typeof value === "bigint" ? Number(value) : value)));
  const plain = (value: Json): value is Scalar => (rounded ? isScalar(value) : comparesAsDouble(value));
  const scalars = values.filter(plain);
  const texts = values.filter((value) => !plain(value)).map(canonical);
  return any([scalars.length > 0 && { op: "among", values: scalars }, texts.length > 0 && { op: "canonical", texts }]);
}
