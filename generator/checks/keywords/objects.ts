import { pointerOf } from "../../load/json.js";
import type { Schema } from "../../load/schema.js";
import { type Conjunction, conjunctionOf, expand } from "../conjunction.js";
import { declaredKeys, memberOf, namedFor } from "../inference.js";
import { type Step, WIRE_ISSUES } from "../plan.js";
import type { Planner } from "../planning.js";
import { type Condition, any, demand, fail, members, onKey, when, withoutUnusedFlags } from "../steps.js";
import { unevaluatedIn } from "./evaluated.js";
import { issueOf } from "./issues.js";
import { sizeSteps } from "./sizes.js";

export function missingKey(owner: Schema | undefined, key: string): Step[] {
  return fail(issueOf(owner, WIRE_ISSUES.missing.keyword, WIRE_ISSUES.missing.message), pointerOf([key]));
}

export function objectSteps(planner: Planner, conjunction: Conjunction, whole: boolean): Step[] {
  const { parts } = conjunction;
  const unevaluated = unevaluatedIn(planner, conjunction, "object");
  const unevaluatedSteps = (isNamedBy: (schema: Schema) => Condition): Step[] =>
    unevaluated.steps((schema) => schema.additionalProperties !== undefined || isNamedBy(schema));

  const requirers = new Map<string, Schema>();
  for (const part of parts) {
    for (const key of part.required ?? []) if (requirers.get(key)?.message === undefined) requirers.set(key, part);
  }
  const keys = new Set([...declaredKeys([...parts, ...unevaluated.evaluators]), ...requirers.keys()]);
  const named = [...keys].map((key) => ({
    key,
    steps: [
      ...planner.apply(memberOf(conjunction, key), whole),
      ...unevaluatedSteps((schema) => namedFor(schema, key).length > 0),
    ],
    ...(requirers.has(key) && requirers.get(key)!.message === undefined && { required: true as const }),
  }));
  const reworded = [...requirers].filter(([, { message }]) => message !== undefined);
  const others = [
    ...otherKeySteps(planner, parts, whole),
    ...unevaluatedSteps((schema) => any(keyTests(planner, schema))),
  ];
  // A key that is refused outright needs no closer look.
  const refused = others.some(({ op }) => op === "fail");

  return withoutUnusedFlags([
    ...unevaluated.flags,
    ...reworded.flatMap(([key, owner]) => when({ op: "has", key }, [], missingKey(owner, key))),
    ...members(named, refused ? others.filter(({ op }) => op !== "json") : others),
    ...members(
      [],
      parts.flatMap((part) => keyNameSteps(planner, part)),
    ),
    ...parts.flatMap((part) => [...sizeSteps(part, "members"), ...dependentSteps(planner, part)]),
  ]);
}

function keyTests(planner: Planner, schema: Schema): Condition[] {
  return [...(schema.patternProperties?.keys() ?? [])].map((pattern) =>
    onKey({ op: "matches", matcher: planner.matcher(pattern, `${planner.places.nameOf(schema)}Key`) }),
  );
}

/** For a key that no part declares. */
function otherKeySteps(planner: Planner, parts: Schema[], whole: boolean): Step[] {
  const patterned = parts.filter(({ patternProperties }) => (patternProperties?.size ?? 0) > 0);
  const additional = (holders: Schema[]): Conjunction =>
    conjunctionOf(holders.flatMap((part) => part.additionalProperties ?? []));
  const plain = additional(parts.filter((part) => !patterned.includes(part)));
  return [
    ...planner.apply(plain, whole && patterned.length === 0),
    ...patterned.flatMap((part, index) => {
      const covers = whole && index === 0;
      const tests = keyTests(planner, part);
      const bodies = [...part.patternProperties!.values()].map((child) => planner.apply(expand(child), covers));
      const unmatched = planner.apply(additional([part]), covers);
      if (tests.length === 1) return when(tests[0]!, bodies[0]!, unmatched);
      return [...tests.flatMap((test, at) => when(test, bodies[at]!)), ...when(any(tests), [], unmatched)];
    }),
  ];
}

function keyNameSteps(planner: Planner, part: Schema): Step[] {
  if (part.propertyNames === undefined) return [];
  const names = expand(part.propertyNames);
  const owner = names.all.findLast(({ message }) => message !== undefined) ?? part;
  return demand(onKey(planner.test(names)), issueOf(owner, "propertyNames", "is not an allowed key"));
}

function dependentSteps(planner: Planner, part: Schema): Step[] {
  return [
    ...[...(part.dependentRequired ?? [])].flatMap(([key, needed]) => {
      const issue = issueOf(part, "dependentRequired", `is required beside ${JSON.stringify(key)}`);
      return when(
        { op: "has", key },
        needed.flatMap((other) => demand({ op: "has", key: other }, issue, pointerOf([other]))),
      );
    }),
    ...[...(part.dependentSchemas ?? [])].flatMap(([key, child]) =>
      when({ op: "has", key }, planner.apply(expand(child), false)),
    ),
  ];
}
