// Which types could overflow the stack while they are built: see the runtime's `ahead`.

import { MAX_DEPTH } from "../../checks/limits.js";
import { components } from "../../load/graph.js";
import { remember } from "../../load/maps.js";
import type { NamedType } from "../../model/model.js";
import { shapesIn, typesIn, variantsIn, withoutNull } from "../../model/references.js";

/** The scalars and pointers that may lie on the stack together. An unoptimised build takes some 150 bytes for each. */
const STACK_SLOTS = 5000;

function largest(numbers: number[]): number {
  return numbers.reduce((most, number) => Math.max(most, number), 0);
}

export function bulkyTypes(types: NamedType[]): Set<NamedType> {
  // Without optimisation each variant of a union has a place of its own on the stack, as each field does.
  const sizes = new Map<NamedType, number>();
  const sizeOf = (type: NamedType): number =>
    remember(sizes, type, () =>
      shapesIn(type.definition)
        .map(withoutNull)
        .reduce((sum, held) => sum + (held.kind === "ref" && !held.boxed ? sizeOf(held.type) : 1), 1),
    );
  // A union and its variant are built from one value, so they lie on the stack together at each level.
  const levels = new Map<NamedType, number>();
  const levelOf = (type: NamedType): number =>
    remember(levels, type, () => {
      const { definition } = type;
      const isKeyed = variantsIn(type).some(({ form }) => form?.kind === "keyed");
      const isNested = isKeyed || definition.kind === "record" || definition.kind === "tuple";
      const inside = isNested ? [] : shapesIn(definition).map(withoutNull);
      return sizeOf(type) + largest(inside.map((held) => (held.kind === "ref" ? levelOf(held.type) : 0)));
    });

  const bulky = new Set<NamedType>();
  // For each type, the slots of its longest chain that passes through no cycle. A cycle is judged by itself, as deep as it can go.
  const chains = new Map<NamedType, number>();
  for (const component of components(types, typesIn)) {
    const held = component.flatMap(typesIn);
    const isCycle = held.some((type) => !chains.has(type));
    const level = largest(component.map(levelOf));
    const chain = level + largest(held.map((type) => chains.get(type) ?? 0));
    for (const type of component) {
      chains.set(type, chain);
      if (Math.max(chain, isCycle ? level * MAX_DEPTH : 0) > STACK_SLOTS) bulky.add(type);
    }
  }
  return bulky;
}
