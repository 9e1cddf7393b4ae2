import { type Conjunction, conjunctionOf, isSynthetic } from "../../checks/conjunction.js";
import type { Schema } from "../../load/schema.js";
import type { NamedType, Shape, UnionType, Variant } from "../../model/model.js";
import { jsonShapeOf } from "../../model/references.js";
import type { Finding } from "../changes/finding.js";

/** From the least protected to the most. */
export const MASKS = [undefined, "private", "secret"] as const;

/** How one edition holds a value. */
export interface Held {
  /** Neither nullable nor a reference to a wrapper or an alias. */
  shape: Shape;
  /** The named types that lead to it, outermost first. */
  types: NamedType[];
  /** Every value satisfies these, though they may not say all. */
  schemas: Schema[];
  /** Its place in `MASKS`. */
  mask: number;
}

/** A difference between the ways that two editions hold one value. */
export type Difference = Omit<Finding, "path" | "place">;

/** `mask` is that of what holds the value. */
export function heldAs(shape: Shape, schemas: Schema[], mask: number, types: NamedType[] = []): Held {
  const own = Math.max(mask, shape.heldAs ? 2 : Number(shape.kind === "ref" && shape.type.sensitive));
  if (shape.kind === "nullable") return heldAs(shape.inner, schemas, own, types);
  if (shape.kind !== "ref") return { shape, types, schemas, mask: own };
  const { definition } = shape.type;
  const [passed, known] = [[...types, shape.type], schemas.length > 0 ? schemas : shape.type.schemas];
  if (definition.kind === "wrapper") return heldAs(definition.shape, known, own, passed);
  if (definition.kind === "alias") return heldAs({ ...shape, type: definition.type }, known, own, passed);
  return { shape, types: passed, schemas: known, mask: own };
}

export function unionOf({ shape }: Held): UnionType | undefined {
  return shape.kind === "ref" && shape.type.definition.kind === "union" ? shape.type.definition : undefined;
}

/** One way to hold a value: a variant, of a union within the union too, or the only way. */
export interface Option extends Held {
  conjunction: Conjunction;
  /** The schemas that set it apart. */
  branches: Schema[];
  variant?: Variant;
  /** As `Evaluator.variants` has it. */
  name?: string;
  tag?: string;
  /** It is what `then` or `else` says of a field, so the condition tells what the value is. */
  isConditional?: boolean;
}

export function optionsOf(held: Held): Option[] {
  const union = unionOf(held);
  if (union === undefined)
    return [{ ...held, conjunction: conjunctionOf(held.schemas), branches: held.schemas.map(soleBranchOf) }];
  const owner = held.types.at(-1)!;
  const isConditional = owner.schemas.some((schema) => isSynthetic(schema) && schema.anyOf !== undefined);
  return union.variants.flatMap((variant) => {
    const { schemas, conjunction, name } = variant;
    const inner = heldAs(jsonShapeOf(variant), schemas, held.mask);
    if (unionOf(inner) && union.tag === undefined) return optionsOf(inner);
    const branches = schemas.filter((schema) => !owner.schemas.includes(schema));
    return { ...inner, conjunction, branches, variant, name: `${owner.name}.${name}`, tag: union.tag, isConditional };
  });
}

/** A union that is down to one branch is no union in the model, but that branch is still the one that it had. */
function soleBranchOf(schema: Schema): Schema {
  const branches = schema.anyOf ?? schema.oneOf;
  return branches?.length === 1 ? branches[0]! : schema;
}
