import { expand } from "../checks/conjunction.js";
import { below } from "../checks/name-paths.js";
import { byName } from "../checks/names.js";
import { namesFor } from "../checks/places.js";
import type { Planner } from "../checks/planning.js";
import { reachedFrom } from "../checks/roots.js";
import type { Schema } from "../load/schema.js";
import { createCatalogue, definitionOf, typeKeyOf } from "./catalogue.js";
import { familyUnions } from "./families.js";
import { createModeller } from "./forms.js";
import type { Definition, NamedType } from "./model.js";
import type { Modeller } from "./modelling.js";
import { type Defined, findHoldings, typesInUse } from "./variant-forms.js";

export interface Types extends Defined {
  /** In name order. */
  all: NamedType[];
  /** Those that are types whether or not anything uses them. */
  roots: NamedType[];
  /** The type of each lifecycle's context. */
  contexts: ReadonlyMap<Schema, NamedType>;
  untagged: Modeller["untagged"];
}

/** The declared types, and those that they need. `unionRoot` stays a union even while it has one branch. */
export function buildTypes(planner: Planner, unionRoot?: Schema): Types {
  const catalogue = createCatalogue(planner, familyUnions(planner), defineDeclared);
  const { declared } = catalogue;
  const { formOf, untagged } = createModeller(planner, catalogue, unionRoot);

  function defineDeclared(schema: Schema, name: string): Definition {
    const conjunction = expand(schema);
    const twin = conjunction.all.find(
      (other) => other !== schema && declared.has(other) && typeKeyOf(expand(other)) === typeKeyOf(conjunction),
    );
    if (twin !== undefined) return { kind: "alias", type: declared.get(twin)! };
    return definitionOf(formOf(conjunction, [below(name, "Value")]), name);
  }

  function contextType(context: Schema): NamedType {
    const conjunction = expand(context);
    const exact = conjunction.all.findLast((schema) => declared.has(schema) && expand(schema).key === conjunction.key);
    if (exact !== undefined) return declared.get(exact)!;
    const names = namesFor(planner.places, conjunction);
    return catalogue.derive(conjunction, names, () => formOf(conjunction, names));
  }

  const contexts = new Map<Schema, NamedType>();
  const inUse = planner.contract.settings.roots === undefined ? planner.contract.schemas : reachedFrom(declared.keys());
  for (const { lifecycle } of inUse)
    if (lifecycle?.context !== undefined) contexts.set(lifecycle.context, contextType(lifecycle.context));
  const conjunctions = catalogue.define();
  const roots = [...declared.values(), ...contexts.values()];
  const types = { all: [...conjunctions.keys()], conjunctions, declared, roots, unionRoot, contexts, untagged };
  catalogue.name(typesInUse(roots, findHoldings(types)));
  types.all.sort(byName);
  return types;
}
