import { type Contract, settingAt } from "../load/contract.js";
import { FaultError, faultAt } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import type { Schema } from "../load/schema.js";
import { subschemas } from "../load/subschemas.js";
import { didYouMean } from "../load/suggest.js";
import { pascal } from "./names.js";

/** Those of the declared types that the contract's `roots` reach. Names are settled first, so that roots change none. */
export function withinRoots(contract: Contract, declared: Map<Schema, string>): Map<Schema, string> {
  const { roots, envelope } = contract.settings;
  if (roots === undefined) return declared;
  const byName = new Map([...declared].map(([schema, name]) => [name, schema]));
  const faults = roots.flatMap((root, index) =>
    byName.has(root)
      ? []
      : faultAt(
          settingAt(contract, "roots", index),
          `There is no type ${JSON.stringify(root)}.`,
          didYouMean(pascal(root), byName.keys(), "Name a definition or a body as it is generated, in PascalCase."),
        ),
  );
  if (faults.length > 0) throw new FaultError(faults);
  const starts = [...roots, ...(envelope === undefined ? [] : [envelope.root])].flatMap(
    (name) => byName.get(name) ?? [],
  );
  const reached = reachedFrom(starts);
  return new Map([...declared].filter(([schema]) => reached.has(schema)));
}

/** The schemas, all that they hold, and the contexts of their lifecycles. */
export function reachedFrom(schemas: Iterable<Schema>): Set<Schema> {
  return reachable(schemas, (schema) => subschemas(schema).concat(schema.lifecycle?.context ?? []));
}
