import { conjunctionOf, isSynthetic, synthesise } from "../checks/conjunction.js";
import { mayApply } from "../checks/facts.js";
import { provesNone } from "../compat/solve.js";
import { faultAt } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import type { Schema } from "../load/schema.js";
import { subschemas } from "../load/subschemas.js";
import { inOrderOfPreference, mayShareValues } from "../model/choice.js";
import { declaresAllOf } from "../model/declares.js";
import type { Variant } from "../model/model.js";
import { type LintRule, headOf } from "./rule.js";

/** A variant loses every value that it accepts to one that is preferred, and that declares all its keys. */
export const unreachableVariant: LintRule = ({ contract, model }) => {
  const suspects = model.types.flatMap(({ name, definition, schemas }) => {
    // Branches of a `oneOf` that share a value are another rule's finding.
    const hasAnyOf = mayApply(conjunctionOf(schemas)).some(({ anyOf }) => anyOf !== undefined);
    if (definition.kind !== "union" || definition.choice === undefined || !hasAnyOf) return [];
    const branchesOf = (variant: Variant): Schema[] => variant.schemas.filter((schema) => !schemas.includes(schema));
    const variants = inOrderOfPreference(definition.variants);
    const ownSchemas = new Map(
      variants.map((variant) => [variant, synthesise(schemas[0]!, { allOf: branchesOf(variant) })]),
    );
    return variants.flatMap((variant, index) => {
      const branch = branchesOf(variant).findLast((schema) => !isSynthetic(schema));
      const rivals = variants
        .slice(0, index)
        .filter((rival) => mayShareValues(rival, variant) && declaresAllOf(rival.shape, variant.shape));
      if (branch === undefined || rivals.length === 0) return [];
      return [{ union: name, variant, branch, rivals, rivalSchemas: rivals.map((rival) => ownSchemas.get(rival)!) }];
    });
  });
  const asked = suspects.flatMap(({ variant, rivalSchemas }) => [...variant.schemas, ...rivalSchemas]);
  const madeUp = [...reachable(asked, subschemas)].filter(isSynthetic);
  const extended = { ...contract, schemas: [...contract.schemas, ...madeUp] };

  return suspects
    .filter(({ variant, rivalSchemas }) => provesNone(extended, variant.schemas, rivalSchemas))
    .map(({ union, variant, branch, rivals, rivalSchemas }) => {
      const winner = rivals.find((_, index) => provesNone(extended, variant.schemas, [rivalSchemas[index]!]));
      return faultAt(
        headOf(branch),
        `No value of ${union} is ever its variant ${variant.name}: ${winner?.name ?? "an earlier variant"} takes them all.`,
        "Move this branch before the other, give it a tag or a key of its own, or remove it.",
      );
    });
};
