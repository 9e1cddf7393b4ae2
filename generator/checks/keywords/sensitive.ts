import type { Contract } from "../../load/contract.js";
import { reachable, reaching } from "../../load/graph.js";
import { remember } from "../../load/maps.js";
import type { Schema } from "../../load/schema.js";
import { looksInside, otherMembersOf, subschemas } from "../../load/subschemas.js";
import { type Conjunction, conjunctionOf, expand } from "../conjunction.js";
import {
  conditionalsOf,
  declaredKeys,
  isSensitive,
  itemOf,
  kindsOf,
  mayApply,
  memberOf,
  prefixLength,
} from "../inference.js";
import type { Step } from "../plan.js";
import type { Planner } from "../planning.js";
import { call, isKind, items, members, when } from "../steps.js";

/** The keys of a sensitive map are data, so no path may show them. That holds for a map anywhere inside a sensitive value. */
export function sealOf(planner: Planner, conjunction: Conjunction): Step[] {
  if (isSensitive(conjunction)) return sealMaps(planner, conjunction);
  if (conjunction.parts.some(hasSensitiveKeys)) return [{ op: "seal" }];
  // Keywords beside a condition report before it does, so what the condition marks is sealed first.
  return conjunction.parts.some(looksInside) ? sealMarked(planner, conjunction, conditionalsOf(conjunction)) : [];
}

const leadingToMarks = new WeakMap<Contract, Set<Schema>>();

/** Seals the maps in a value of `own` that one of `overlays`, which may apply to the same value, marks as sensitive. */
function sealMarked(planner: Planner, own: Conjunction, overlays: Schema[]): Step[] {
  if (overlays.length === 0 || own.parts.length === 0) return [];
  const { contract } = planner;
  const leading = remember(leadingToMarks, contract, () => {
    const marked = contract.schemas.filter(({ sensitive }) => sensitive !== undefined);
    return reaching(contract.schemas, subschemas, marked);
  });
  const marking = overlays.filter((overlay) => leading.has(overlay));
  if (marking.length === 0) return [];
  if (marking.some(({ sensitive }) => sensitive !== undefined)) return sealMaps(planner, own);

  const below = (child: (reading: Conjunction) => Conjunction): Step[] => {
    const children = marking.map((overlay) => child(expand(overlay)));
    return sealMarked(planner, child(own), [
      ...new Set(children.flatMap((found) => [...found.all, ...conditionalsOf(found)])),
    ]);
  };
  const key = `seal ${own.key} marked by ${marking.map(({ id }) => id).join()}`;
  const steps = (): Step[] => walkInside([own, ...marking.map(expand)], below);
  return call(planner.variation(key, own, (name) => `SealMarked${name}`, 5, steps));
}

/** Visits each member and item that one of `readings` describes. */
function walkInside(readings: Conjunction[], below: (child: (reading: Conjunction) => Conjunction) => Step[]): Step[] {
  const keys = declaredKeys(readings.flatMap(({ parts }) => parts));
  const named = keys.map((key) => ({ key, steps: below((reading) => memberOf(reading, key)) }));
  const others = below(({ parts }) => conjunctionOf(parts.flatMap(otherMembersOf)));
  const length = Math.max(...readings.map(prefixLength));
  const at = (index: number): Step[] => below((reading) => itemOf(reading, index));
  const prefix = Array.from({ length }, (_, index) => at(index));
  return when(isKind("object"), members(named, others), when(isKind("array"), items(prefix, at(length))));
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
    return walkInside(readings, below);
  };
  return call(planner.variation(`seal ${conjunction.key}`, conjunction, (name) => `Seal${name}`, 5, steps));
}

/** Whether the keys of its objects are data, or some of its items are described in no one place. */
function isMap(conjunction: Conjunction): boolean {
  const schemas = mayApply(conjunction);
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

function hasSensitiveKeys({ propertyNames }: Schema): boolean {
  return propertyNames !== undefined && isSensitive(expand(propertyNames));
}
