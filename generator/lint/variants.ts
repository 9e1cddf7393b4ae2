import { conjunctionOf, isSynthetic, synthesise } from "../checks/conjunction.js";
import { mayApply } from "../checks/inference.js";
import { overlapsAmong } from "../checks/overlap.js";
import { provesNone } from "../solver/index.js";
import { faultAt, keyAt } from "../load/fault.js";
import type { Schema } from "../load/schema.js";
import { inOrderOfPreference } from "../model/choice.js";
import { declaresAllOf, fieldKeysOf } from "../model/declares.js";
import type { Variant } from "../model/model.js";
import { jsonShapeOf, isKnownByName } from "../model/references.js";
import type { Findings, Subject } from "./rule.js";

/** A variant loses every value that it accepts to one that is preferred, and that declares all its keys. */
export function* unreachableVariant({ contract, model }: Subject): Findings {
  const fix = "Move this branch before the other, give it a tag or a key of its own, or remove it.";
  for (const { name, definition, schemas } of model.types) {
    if (definition.kind !== "union" || definition.choice === undefined) continue;
    // Branches of a `oneOf` that share a value are another rule's finding.
    if (!mayApply(conjunctionOf(schemas)).some(({ anyOf }) => anyOf !== undefined)) continue;
    // Keys and bare names tell such variants apart, and several share one schema.
    if (definition.variants.some(isKnownByName)) continue;
    const branchesOf = (variant: Variant): Schema[] => variant.schemas.filter((schema) => !schemas.includes(schema));
    const variants = inOrderOfPreference(definition.variants);
    const overlaps = overlapsAmong([...variants.keys()], (index) => variants[index]!.conjunction);
    const own = variants.map((variant) => synthesise(schemas[0]!, { allOf: branchesOf(variant) }));
    for (const [index, variant] of variants.entries()) {
      const branch = branchesOf(variant).findLast((schema) => !isSynthetic(schema));
      // A rival that needs a key which this variant lacks leaves it the values without that key.
      const rivals = [...overlaps(variant.conjunction, fieldKeysOf(jsonShapeOf(variant)))]
        .filter((at) => at < index && declaresAllOf(jsonShapeOf(variants[at]!), jsonShapeOf(variant)))
        .sort((a, b) => a - b);
      const taken = rivals.map((at) => own[at]!);
      if (branch === undefined || rivals.length === 0 || !provesNone(contract, variant.schemas, taken)) continue;
      const alone = rivals.find((at) => provesNone(contract, variant.schemas, [own[at]!]));
      const winner = alone === undefined ? "an earlier variant" : variants[alone]!.name;
      const message = `No value of ${name} is ever its variant ${variant.name}: ${winner} takes them all.`;
      yield faultAt(keyAt(branch.place), message, fix);
    }
  }
}
