import { addIfNew } from "../load/maps.js";
import type { Shape } from "./model.js";
import { structureOf, contentsOf } from "./references.js";

/** Of two variants that leave as many keys undeclared, the lower rank wins: records, then maps, then free-form values. */
export function rankOf(shape: Shape): number {
  const structure = structureOf(shape);
  if (structure.kind === "any") return 3;
  if (structure.kind === "map") return structureOf(structure.value).kind === "any" ? 2 : 1;
  return structure.kind === "list" && structureOf(structure.item).kind === "any" ? 2 : 0;
}

/**
 * Whether `shape` surely leaves no more keys undeclared than `rival` does, in any value that fits both. A pair of recursive
 * types that is met again inside itself is taken to hold, as it does if all the rest do.
 */
export function declaresAllOf(shape: Shape, rival: Shape): boolean {
  const met = new Map<object, Set<unknown>>();
  const pending: [Shape, Shape][] = [[shape, rival]];
  for (const pair of pending) {
    const [own, other] = [structureOf(pair[0]), structureOf(pair[1])];
    if (own === other || !addIfNew(met, own, other)) continue;
    const parts = partsToCompare(...pair);
    if (parts === undefined) return false;
    pending.push(...parts);
  }
  return true;
}

/** The pairs inside two shapes that the answer depends on, or nothing if `rival` declares a key that `shape` leaves out. */
function partsToCompare(shape: Shape, rival: Shape): [Shape, Shape][] | undefined {
  const [own, other] = [structureOf(shape), structureOf(rival)];
  if (other.kind === "any") return [];
  if (own.kind === "union") return own.variants.map((variant) => [variant.shape, rival]);
  if (other.kind === "union") return other.variants.map((variant) => [shape, variant.shape]);

  const [contents, rivals] = [contentsOf(shape), contentsOf(rival)];
  const pairs: [Shape | undefined, Shape | undefined][] = [[contents.extra, rivals.extra]];
  for (const item of [...contents.items, contents.rest])
    for (const rivalItem of [...rivals.items, rivals.rest]) pairs.push([item, rivalItem]);
  for (const key of new Set([...contents.fields.keys(), ...rivals.fields.keys()])) {
    if (!contents.fields.has(key) && contents.extra !== undefined) return undefined;
    pairs.push([contents.fields.get(key)?.shape, rivals.fields.get(key)?.shape ?? rivals.extra]);
  }
  return pairs.filter((pair): pair is [Shape, Shape] => !pair.includes(undefined));
}

/** The keys that a program can give a value without using its extras, unless that is any key. */
export function fieldKeysOf(shape: Shape): string[] | undefined {
  const structure = structureOf(shape);
  const isRecord = structure.kind === "record" && (structure.extra?.kind ?? "any") === "any";
  return isRecord ? structure.fields.map(({ key }) => key) : undefined;
}
