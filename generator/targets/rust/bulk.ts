// Which types could overflow the stack while they are built: see the runtime's `ahead`.

import { components } from "../../load/graph.js";
import { remember } from "../../load/memo.js";
import type { NamedType, Shape } from "../../model/model.js";
import { shapesIn, typesIn } from "../../model/references.js";

const MAX_DEPTH = 127;
/** The scalars and pointers that may lie on the stack together. An unoptimised build takes some 150 bytes for each. */
const STACK_SLOTS = 5000;

/** The type that a shape holds with no list or map around it. */
function directType(shape: Shape): (Shape & { kind: "ref" }) | undefined {
  const inner = shape.kind === "nullable" ? shape.inner : shape;
  return inner.kind === "ref" ? inner : undefined;
}

export function bulkyTypes(types: NamedType[]): Set<NamedType> {
  // Without optimisation each variant of a union has a place of its own on the stack, as each field does.
  const sizes = new Map<NamedType, number>();
  const sizeOf = (type: NamedType): number =>
    remember(sizes, type, () =>
      shapesIn(type.definition)
        .map(directType)
        .reduce((sum, held) => sum + (held === undefined || held.boxed ? 1 : sizeOf(held.type)), 1),
    );
  // A union and its variant are built from one value, so they lie on the stack together at each level.
  const levels = new Map<NamedType, number>();
  const levelOf = (type: NamedType): number =>
    remember(levels, type, () => {
      const { definition } = type;
      const isKeyed = definition.kind === "union" && definition.variants.some(({ form }) => form?.kind === "keyed");
      const isNested = isKeyed || definition.kind === "record" || definition.kind === "tuple";
      const inside = isNested ? [] : shapesIn(type.definition).flatMap((shape) => [directType(shape)?.type]);
      return sizeOf(type) + inside.reduce((most, held) => Math.max(most, held === undefined ? 0 : levelOf(held)), 0);
    });

  const bulky = new Set<NamedType>();
  // For each type, the slots of its longest chain that passes through no cycle. A cycle sees to itself.
  const chains = new Map<NamedType, number>();
  for (const component of components(types, typesIn)) {
    const held = component.flatMap(typesIn);
    const isCycle = held.some((type) => !chains.has(type));
    const level = component.reduce((most, type) => Math.max(most, levelOf(type)), 0);
    const chain = level + held.reduce((most, type) => Math.max(most, chains.get(type) ?? 0), 0);
    for (const type of component) {
      chains.set(type, chain);
      if (Math.max(chain, isCycle ? level * MAX_DEPTH : 0) > STACK_SLOTS) bulky.add(type);
    }
  }
  return bulky;
}
