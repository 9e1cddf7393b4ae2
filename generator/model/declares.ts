import { remember } from "../load/memo.js";
import { FREE } from "./catalogue.js";
import type { Shape } from "./model.js";
import { structureOf } from "./references.js";

type Structure = ReturnType<typeof structureOf>;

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
  const met = new Map<Structure, Set<Structure>>();
  const pending: [Shape, Shape][] = [[shape, rival]];
  for (const pair of pending) {
    const [own, other] = [structureOf(pair[0]), structureOf(pair[1])];
    const rivals = remember(met, own, () => new Set<Structure>());
    if (own === other || rivals.has(other)) continue;
    rivals.add(other);
    const parts = partsToCompare(pair, own, other);
    if (parts === undefined) return false;
    pending.push(...parts);
  }
  return true;
}

/** The pairs inside two shapes that the answer depends on, or nothing if `other` declares a key that `own` leaves out. */
function partsToCompare(
  [shape, rival]: [Shape, Shape],
  own: Structure,
  other: Structure,
): [Shape, Shape][] | undefined {
  if (other.kind === "any") return [];
  if (own.kind === "union") return own.variants.map((variant) => [variant.shape, rival]);
  if (other.kind === "union") return other.variants.map((variant) => [shape, variant.shape]);

  const [items, rivalItems] = [itemsOf(own), itemsOf(other)];
  if (items !== undefined && rivalItems !== undefined)
    return items.flatMap((item) => rivalItems.map((rivalItem): [Shape, Shape] => [item, rivalItem]));

  const [members, rivalMembers] = [membersOf(own), membersOf(other)];
  if (members === undefined || rivalMembers === undefined) return [];
  const keys = new Set([...members.fields.keys(), ...rivalMembers.fields.keys()]);
  const pairs: [Shape | undefined, Shape | undefined][] = [[members.rest, rivalMembers.rest]];
  for (const key of keys) {
    if (!members.fields.has(key) && members.rest !== undefined) return undefined;
    pairs.push([members.fields.get(key), rivalMembers.fields.get(key) ?? rivalMembers.rest]);
  }
  return pairs.filter((pair): pair is [Shape, Shape] => !pair.includes(undefined));
}

function itemsOf(structure: Structure): Shape[] | undefined {
  if (structure.kind === "any") return [FREE];
  if (structure.kind === "list") return [structure.item];
  if (structure.kind !== "tuple") return undefined;
  return [...structure.items.map(({ shape }) => shape), ...(structure.rest === undefined ? [] : [structure.rest])];
}

function membersOf(structure: Structure): { fields: Map<string, Shape>; rest?: Shape } | undefined {
  if (structure.kind === "any") return { fields: new Map(), rest: FREE };
  if (structure.kind === "map") return { fields: new Map(), rest: structure.value };
  if (structure.kind !== "record") return undefined;
  return { fields: new Map(structure.fields.map(({ key, shape }) => [key, shape])), rest: structure.extra };
}

/** The keys that a program can give a value without using its extras, unless that is any key. */
export function fieldKeysOf(shape: Shape): string[] | undefined {
  const structure = structureOf(shape);
  const isRecord = structure.kind === "record" && (structure.extra?.kind ?? "any") === "any";
  return isRecord ? structure.fields.map(({ key }) => key) : undefined;
}
