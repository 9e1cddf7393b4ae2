import { reachable } from "../../load/graph.js";
import { type Schema, subschemas } from "../../load/schema.js";
import { type Conjunction, expand } from "../conjunction.js";
import { conditionalsOf, declaredKeys, isSensitive, kindsOf } from "../facts.js";
import type { Step } from "../plan.js";

/** The keys of a sensitive map are data, so no path may show them. That holds for a map anywhere inside a sensitive value. */
export function sealOf(conjunction: Conjunction): Step[] {
  if (!isSensitive(conjunction)) return conjunction.parts.some(hidesKeys) ? [{ op: "seal" }] : [];
  const inside = [...reachable(conjunction.roots, subschemas)];
  const hasKeysOfItsOwn = inside.some(
    (schema) =>
      (schema.patternProperties ?? schema.propertyNames) !== undefined ||
      [schema.additionalProperties, schema.unevaluatedProperties].some((rest) => rest !== undefined && !rest.never),
  );
  const isFreeForm = (value: Conjunction): boolean =>
    kindsOf(value).includes("object") && declaredKeys([...value.parts, ...conditionalsOf(value)]).length === 0;
  const values = inside
    .filter(({ parent }) => parent?.keyword === "properties" || parent?.keyword === "items")
    .map(expand);
  return hasKeysOfItsOwn || [conjunction, ...values].some(isFreeForm) ? [{ op: "seal" }] : [];
}

/** Whether a map that isn't marked itself has sensitive keys, or is sensitive under a condition. */
function hidesKeys(part: Schema): boolean {
  if (part.propertyNames !== undefined && isSensitive(expand(part.propertyNames))) return true;
  const isMap = (part.additionalProperties ?? part.patternProperties) !== undefined && part.properties === undefined;
  return isMap && conditionalsOf(expand(part)).some(({ sensitive }) => sensitive !== undefined);
}
