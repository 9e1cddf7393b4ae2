import { reachable } from "../../load/graph.js";
import { type Schema, subschemas } from "../../load/schema.js";
import { type Conjunction, expand } from "../conjunction.js";
import { conditionalsOf, declaredKeys, isSensitive, itemOf, kindsOf, memberOf, prefixLength } from "../facts.js";
import { namesFor } from "../places.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { firstOf, isKind, items, members } from "../steps.js";

/** The keys of a sensitive map are data, so no path may show them. That holds for a map anywhere inside a sensitive value. */
export function sealOf(planner: Planner, conjunction: Conjunction): Step[] {
  if (isSensitive(conjunction)) return sealMaps(planner, conjunction);
  return conjunction.parts.some(hidesKeys) ? [{ op: "seal" }] : [];
}

/** A walk of its own, since the checks of the types inside are shared with places that aren't sensitive. */
function sealMaps(planner: Planner, conjunction: Conjunction): Step[] {
  if (isMap(conjunction)) return [{ op: "seal" }];
  const inside = [...reachable(conjunction.roots, subschemas)];
  const isValue = ({ parent }: Schema): boolean => /^(properties|items|prefixItems)$/.test(parent?.keyword ?? "");
  if (!inside.some((schema) => hasKeysOfItsOwn(schema) || (isValue(schema) && isMap(expand(schema))))) return [];

  const steps = (): Step[] => {
    const readings = [conjunction, ...conditionalsOf(conjunction).map(expand)];
    const below = (child: (reading: Conjunction) => Conjunction): Step[] => {
      const children = new Map(readings.map(child).map((found) => [found.key, found]));
      return [...children.values()].flatMap((found) => (found.parts.length === 0 ? [] : sealMaps(planner, found)));
    };
    const keys = declaredKeys(readings.flatMap(({ parts }) => parts));
    const named = keys.map((key) => ({ key, steps: below((reading) => memberOf(reading, key)), absent: [] }));
    const length = Math.max(...readings.map(prefixLength));
    const at = (index: number): Step[] => below((reading) => itemOf(reading, index));
    const prefix = Array.from({ length }, (_, index) => at(index));
    return firstOf(
      [
        [isKind("object"), members(named, [])],
        [isKind("array"), items(prefix, at(length))],
      ],
      [],
    );
  };
  const names = namesFor(planner.places, conjunction).map((name) => `Seal${name}`);
  const check = planner.routine(
    `seal ${conjunction.key}`,
    () => planner.places.claim(names, 5, conjunction.roots),
    steps,
  );
  return [{ op: "call", check }];
}

/** Whether the keys of its objects are data, or some of its items are described in no one place. */
function isMap(conjunction: Conjunction): boolean {
  const schemas = [...conjunction.parts, ...conditionalsOf(conjunction)];
  return (
    schemas.some(hasKeysOfItsOwn) || (kindsOf(conjunction).includes("object") && declaredKeys(schemas).length === 0)
  );
}

function hasKeysOfItsOwn(schema: Schema): boolean {
  const describes = (rest: Schema | undefined): boolean =>
    rest !== undefined && !rest.never && expand(rest).parts.length > 0;
  return (
    (schema.patternProperties ?? schema.propertyNames) !== undefined ||
    [schema.additionalProperties, schema.unevaluatedProperties, schema.unevaluatedItems].some(describes)
  );
}

/** Whether a map that isn't marked itself has sensitive keys, or is sensitive under a condition. */
function hidesKeys(part: Schema): boolean {
  if (part.propertyNames !== undefined && isSensitive(expand(part.propertyNames))) return true;
  const isKeyed = (part.additionalProperties ?? part.patternProperties) !== undefined && part.properties === undefined;
  return isKeyed && conditionalsOf(expand(part)).some(({ sensitive }) => sensitive !== undefined);
}
