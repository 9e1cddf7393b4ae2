// Which checks still have to run when a value is written straight to text.
//
// Each named type makes sure that what it writes passes its own check, and counts on the types inside it to do the same.

import type { Check, Step, Test } from "../../checks/plan.js";
import { all, call } from "../../checks/steps.js";
import type { Field, NamedType, RecordType, Shape, UnionType, Variant } from "../../model/model.js";
import { type Lead, leadsOf, leadsOfDefinition, leadsOfVariant, type Possibility, valueOf } from "./knowledge.js";
import { Prover, spellingOf } from "./prover.js";
import { storedFields } from "./shapes.js";

/**
 * `how` is the method of the runtime's `Sink` that writes a value which has to pass the test. `checked` asks it of a tape,
 * and `outlined` of a scalar or a size. `distinct` asks it of a size too, and sees to it that no two items are equal.
 */
export type Guard = { how: "checked" | "outlined"; test: Test } | { how: "distinct"; test?: Test };

export interface Guards {
  /** By field, by variant, or, for a wrapper, by its shape. */
  parts: Map<Field | Variant | Shape, Guard>;
  /** When the whole value is checked on a tape: always, if it has extra keys, or if it is one of some variants. */
  whole: "always" | "with extra" | { variant: Variant; withExtra: boolean }[];
}

/** The effort of a proof grows only with the size of its own type, which keeps generating linear. */
const EFFORT = { base: 2000, perField: 200 };

const ALWAYS: Guards = { parts: new Map(), whole: "always" };

export function guardsOf({ definition, entry }: NamedType): Guards {
  // Steps are counted over a whole document.
  if (entry.meter !== undefined) return ALWAYS;
  if (definition.kind === "record") return recordGuards(definition, entry.accept);
  if (definition.kind === "union") return unionGuards(definition, entry.accept);
  const prover = new Prover(EFFORT.base);
  if (prover.proves(leadsOfDefinition(definition, true), call(entry.accept))) return { parts: new Map(), whole: [] };
  if (definition.kind !== "wrapper") return ALWAYS;
  return { parts: new Map([[definition.shape, guardFor(definition.shape, call(entry.accept), prover)]]), whole: [] };
}

function recordGuards(record: RecordType, accept: Check): Guards {
  // The rows of a record spell its keys without escapes.
  if (record.fields.some(({ key }) => JSON.stringify(key) !== `"${key}"`)) return ALWAYS;
  const prover = new Prover(EFFORT.base + EFFORT.perField * record.fields.length);
  // Two views of the record: what a valid one is like, and what is known of the one that is written.
  const valid = leadsOfDefinition(record, true)[0]!.possibility;
  const written = leadsOfDefinition(record, true)[0]!.possibility;
  prover.learn(valid, call(accept));

  const parts: Guards["parts"] = new Map();
  for (const field of storedFields(record)) {
    const { value, present } = written.children.get(field.key)!;
    const open = valid.children.get(field.key)!.value.passes.filter((step) => prover.passes(value, [step]) !== true);
    if (open.length === 0 || !open.every(standsAlone)) continue;
    // The `null` of a `Maybe` is written without its guard.
    const held = !field.required && field.shape.kind === "nullable" ? field.shape.inner : field.shape;
    if (held !== field.shape && prover.passes(valueOf({ kind: "null" }, true), open) !== true) continue;
    const guard = guardFor(held, open, prover);
    parts.set(field, guard);
    written.children.set(field.key, { value: { ...value, direct: guard.how !== "checked", passes: open }, present });
  }
  if (prover.verdict(written, call(accept)) === true) return { parts, whole: [] };
  const isProvedBare = record.extra !== undefined && prover.verdict(withoutOthers(written), call(accept)) === true;
  return isProvedBare ? { parts, whole: "with extra" } : ALWAYS;
}

/** Whether the step is one condition that needs nothing of the check that it stands in. */
function standsAlone(step: Step): boolean {
  if (step.op === "call") return step.version === undefined;
  if (step.op !== "if" || spellingOf(step.test) === undefined) return false;
  const [only, another] = [...step.ifTrue, ...step.ifFalse];
  return only?.op === "fail" && another === undefined;
}

/** Of a step that stands alone. */
function conditionOf(step: Step): Test {
  if (step.op === "call") return { op: "passes", check: step.check };
  if (step.op !== "if") throw new Error(`a step "${step.op}" is not a condition`);
  return step.ifTrue.length === 0 ? step.test : { op: "not", test: step.test };
}

function withoutOthers(possibility: Possibility): Possibility {
  return { ...possibility, others: undefined };
}

function unionGuards({ variants }: UnionType, accept: Check): Guards {
  const parts: Guards["parts"] = new Map();
  const whole: { variant: Variant; withExtra: boolean }[] = [];
  for (const variant of variants) {
    const prover = new Prover(EFFORT.base);
    if (prover.proves(leadsOfVariant(variant, true), call(accept))) continue;
    const bare = (): Lead[] =>
      leadsOfVariant(variant, true).map((lead) => ({ ...lead, possibility: withoutOthers(lead.possibility) }));
    if (holdsExtra(variant) && prover.proves(bare(), call(accept))) whole.push({ variant, withExtra: true });
    else if (variant.form !== undefined || variant.shape.kind === "null") whole.push({ variant, withExtra: false });
    else parts.set(variant, guardFor(variant.shape, call(accept), prover));
  }
  return { parts, whole };
}

/** Whether its JSON is that of a record whose `extra` field is in plain sight. */
function holdsExtra({ shape, form }: Variant): boolean {
  if (shape.kind !== "ref" || shape.mapped !== undefined || shape.heldAs !== undefined) return false;
  const { definition } = shape.type;
  return form?.kind !== "keyed" && definition.kind === "record" && definition.extra !== undefined;
}

/** For a value that has to pass the steps, each of which stands alone. */
function guardFor(shape: Shape, steps: Step[], prover: Prover): Guard {
  const test = all(steps.map(conditionOf)) as Test;
  if (isPlainScalar(shape)) return { how: "outlined", test };
  const isCollection = (shape.kind === "list" || shape.kind === "map") && shape.heldAs === undefined;
  const open = isCollection ? unproved(prover.follow(leadsOf(valueOf(shape, true))[0]!), steps, prover) : undefined;
  if (open === undefined || !open.every(standsAlone)) return { how: "checked", test };

  const sizes = open.map(conditionOf).filter(({ op }) => op !== "unique");
  if (!sizes.every(isAboutSize)) return { how: "checked", test };
  const size = sizes.length === 0 ? undefined : (all(sizes) as Test);
  if (sizes.length < open.length) return { how: "distinct", test: size };
  return size === undefined ? { how: "checked", test } : { how: "outlined", test: size };
}

/** Only a tape takes an integer outside the safe range. */
function isPlainScalar(shape: Shape): boolean {
  if (shape.mapped !== undefined || shape.heldAs !== undefined) return false;
  if (shape.kind === "nullable") return isPlainScalar(shape.inner);
  return shape.kind === "integer" ? !shape.exact : shape.kind === "string" || shape.kind === "number";
}

/** The steps, of these and of those that they are sure to run, that the value is not known to pass. */
function unproved(it: Possibility, steps: Step[], prover: Prover): Step[] {
  return steps.flatMap((step) => {
    if (step.op === "call" && step.version === undefined) return unproved(it, step.check.steps, prover);
    const branches = step.op === "if" ? prover.branches(it, step) : [];
    if (branches.length === 1) return unproved(it, branches[0]!, prover);
    return prover.verdict(it, [step]) === true ? [] : [step];
  });
}

function isAboutSize(test: Test): boolean {
  if (test.op === "not") return isAboutSize(test.test);
  if ("tests" in test) return test.tests.every(isAboutSize);
  return test.op === "compare";
}
