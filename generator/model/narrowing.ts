import { type Conjunction, expand, groupsOf, remembered } from "../checks/conjunction.js";
import {
  declaredKeys,
  intersectTypes,
  memberOf,
  requiredOf,
  typesOf,
  typesStatedBy,
  valuesOf,
} from "../checks/inference.js";
import { assertedRange, widens } from "../checks/keywords/numbers.js";
import { canonical } from "../load/json.js";
import { type Schema, listedBy } from "../load/schema.js";
import { dependentsOf, looksInside } from "../load/subschemas.js";

/**
 * Whether the shape of `schema`, which is part of `conjunction`, will do for all of it. Any part's shape is wide enough, so
 * this only asks whether the other parts would make a more precise one.
 */
export function hasShapeOf(schema: Schema, conjunction: Conjunction, masked: Schema[]): boolean {
  const base = expand(schema);
  if (base.parts.flatMap(groupsOf).some(({ key }) => conjunction.chosen.has(key))) return false;
  if (base.parts.length === 0 && conjunction.parts.length > 0) return false;
  return conjunction.all.every(
    (part) => base.all.includes(part) || (!isMarked(part, masked) && addsNoShape(part, base, conjunction)),
  );
}

/** Whether a schema asks for a type of its own. */
export function isMarked(schema: Schema, masked: Schema[]): boolean {
  return (
    schema.opaque === true ||
    schema.lifecycle !== undefined ||
    (schema.sensitive !== undefined && !masked.includes(schema))
  );
}

function addsNoShape(part: Schema, base: Conjunction, whole: Conjunction): boolean {
  if (part.never || widens(part) || assertedRange(part) !== undefined) return false;
  const inner = part.items ?? part.prefixItems ?? part.patternProperties ?? part.additionalProperties;
  if ((inner ?? part.unevaluatedProperties) !== undefined) return false;
  if (groupsOf(part).some(({ key, branches }) => !whole.chosen.has(key) && branches.some(hasStructure))) return false;
  if (dependentsOf(part).some((branch) => addsKeys(branch, base))) return false;

  const types = typesOf(base);
  if (intersectTypes(types, typesStatedBy(part) ?? types).join() !== types.join()) return false;
  const listed = part.open ? undefined : listedBy(part)?.map(canonical);
  if (listed !== undefined && !valuesOf(base)?.every((value) => listed.includes(canonical(value)))) return false;

  if (part.required === undefined && part.properties === undefined) return true;
  const keys = new Set([...declaredKeys(base.parts), ...requiredOf(base)]);
  return (
    (part.required ?? []).every((key) => keys.has(key)) &&
    [...(part.properties ?? [])].every(([key, child]) => {
      const member = memberOf(base, key);
      const adds = (added: Schema): boolean =>
        added.properties !== undefined || isMarked(added, []) || !addsNoShape(added, member, member);
      return (
        keys.has(key) && (child.isTag || !expand(child).all.some((added) => !member.all.includes(added) && adds(added)))
      );
    })
  );
}

function addsKeys(branch: Schema, base: Conjunction): boolean {
  const keys = declaredKeys(base.parts);
  return declaredKeys(expand(branch).parts).some((key) => !keys.includes(key));
}

/** Whether a schema describes a value, and doesn't only restrict one that is described elsewhere. */
export function hasStructure(schema: Schema): boolean {
  return describes(expand(schema));
}

const describes: (conjunction: Conjunction) => boolean = remembered(({ parts }) =>
  parts.some(
    (part) =>
      (part.type ?? listedBy(part)) !== undefined ||
      looksInside(part) ||
      groupsOf(part).some(({ branches }) => branches.some(hasStructure)),
  ),
);
