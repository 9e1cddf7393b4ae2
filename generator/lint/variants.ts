import { conjunctionOf, isSynthetic, synthesise } from "../checks/conjunction.js";
import { mayApply } from "../checks/inference.js";
import { overlapsAmong } from "../checks/overlap.js";
import { provesNone } from "../solver/index.js";
import { faultAt } from "../load/fault.js";
import type { Schema } from "../load/schema.js";
import { inOrderOfPreference } from "../model/choice.js";
import { declaresAllOf, fieldKeysOf } from "../model/declares.js";
import type { Variant } from "../model/model.js";
import { jsonShapeOf } from "../model/references.js";
import { type LintRule, headOf } from "./rule.js";

/** A variant loses every value that it accepts to one that is preferred, and that declares all its keys. */
export const unreachableVariant: LintRule = ({ contract, model }) =>
  model.types.flatMap(({ name, definition, schemas }) => {
    if (definition.kind !== "union" || definition.choice === undefined) return [];
    // Branches of a `oneOf` that share a value are another rule's finding.
    if (!mayApply(conjunctionOf(schemas)).some(({ anyOf }) => anyOf !== undefined)) return [];
    const branchesOf = (variant: Variant): Schema[] => variant.schemas.filter((schema) => !schemas.includes(schema));
    // Keys and bare names tell such variants apart, and several share one schema.
    if (definition.variants.some(({ form }) => form !== undefined && form.kind !== "marked")) return [];
    const variants = inOrderOfPreference(definition.variants);
    const places = new Map(variants.map((variant, index) => [variant, index]));
    const overlaps = overlapsAmong(variants, ({ conjunction }) => conjunction);
    const own = new Map(variants.map((variant) => [variant, synthesise(schemas[0]!, { allOf: branchesOf(variant) })]));
    return variants.flatMap((variant, index) => {
      const branch = branchesOf(variant).findLast((schema) => !isSynthetic(schema));
      // A rival that needs a key which this variant lacks leaves it the values without that key.
      const rivals = [...overlaps(variant.conjunction, fieldKeysOf(jsonShapeOf(variant)))]
        .filter((rival) => places.get(rival)! < index && declaresAllOf(jsonShapeOf(rival), jsonShapeOf(variant)))
        .sort((a, b) => places.get(a)! - places.get(b)!);
      const losesTo = (winners: Variant[]): boolean =>
        provesNone(
          contract,
          variant.schemas,
          winners.map((winner) => own.get(winner)!),
        );
      if (branch === undefined || rivals.length === 0 || !losesTo(rivals)) return [];
      const winner = rivals.find((rival) => losesTo([rival]));
      return faultAt(
        headOf(branch),
        `No value of ${name} is ever its variant ${variant.name}: ${winner?.name ?? "an earlier variant"} takes them all.`,
        "Move this branch before the other, give it a tag or a key of its own, or remove it.",
      );
    });
  });
