import { isScalar, type Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Builder, Spot } from "./builder.js";
import { replaced, sitesOf } from "./sites.js";

/** A valid value with a few things in it built anew, as far as it stays valid. */
export function varied(builder: Builder, original: Json, schemas: Schema[], spot: Spot): Json {
  const { random, holds, envelope } = builder;
  const leaves = sitesOf(original, schemas, holds).filter(({ path, value }) => path.length > 0 && isScalar(value));
  const declaresVersion = ({ path }: { path: readonly unknown[] }): boolean => path.at(-1) === envelope?.versionField;
  let current = original;
  for (const site of [...leaves.filter(declaresVersion), ...random.shuffled(leaves).slice(0, 4)]) {
    const name = site.path.findLast((step) => typeof step === "string") ?? spot.name;
    const fresh = declaresVersion(site)
      ? envelope!.version
      : builder.value(site.schemas, { name, depth: spot.depth + site.path.length });
    const changed = fresh === undefined ? current : replaced(current, site.path, fresh);
    if (schemas.every((schema) => holds(schema, changed))) current = changed;
  }
  return current;
}
