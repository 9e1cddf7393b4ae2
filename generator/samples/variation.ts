import { isScalar, type Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Builder, Spot } from "./builder.js";
import { replaced, subvaluesOf } from "./subvalues.js";

/** A valid value with a few things in it built anew, as far as it stays valid. */
export function varied(builder: Builder, original: Json, schemas: Schema[], spot: Spot): Json {
  const { random, holds, envelope } = builder;
  const scalars = subvaluesOf(original, schemas, holds).filter(({ path, value }) => path.length > 0 && isScalar(value));
  const declaresVersion = ({ path }: { path: readonly unknown[] }): boolean => path.at(-1) === envelope?.versionField;
  let current = original;
  for (const subvalue of [...scalars.filter(declaresVersion), ...random.shuffled(scalars).slice(0, 4)]) {
    const name = subvalue.path.findLast((step) => typeof step === "string") ?? spot.name;
    const fresh = declaresVersion(subvalue)
      ? envelope!.version
      : builder.value(subvalue.schemas, { name, depth: spot.depth + subvalue.path.length });
    const changed = fresh === undefined ? current : replaced(current, subvalue.path, fresh);
    if (schemas.every((schema) => holds(schema, changed))) current = changed;
  }
  return current;
}
