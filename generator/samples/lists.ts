import { synthesise } from "../checks/conjunction.js";
import { itemSchemas, prefixLength } from "../checks/inference.js";
import { canonical, type Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { boundsOf } from "../load/subschemas.js";
import type { Builder, Spot } from "./builder.js";

const TRIES_FOR_A_NEW_ITEM = 12;

/** A list for the parts. It keeps what it can of `attempt`, an earlier try. */
export function listFor(builder: Builder, parts: Schema[], spot: Spot, attempt?: Json[]): Json[] | undefined {
  const { random, holds } = builder;
  const { min, max } = boundsOf(parts, "Items");
  const prefix = prefixLength({ parts });
  const repeated = min - prefix;
  if (min > max || (repeated > 0 && !attempt && !builder.canAfford(itemSchemas(parts, prefix), repeated)))
    return undefined;
  const quotas = parts.flatMap(({ contains, minContains = 1, maxContains = Infinity }) =>
    contains ? [{ contains, minContains, maxContains, count: 0 }] : [],
  );
  const seen = parts.some(({ uniqueItems }) => uniqueItems) ? new Set<string>() : undefined;
  const wanted =
    attempt?.length ?? (prefix > 0 && random.chance(0.7) ? prefix : prefix + random.pick([0, 1, 1, 2, 2, 3]));
  const inside = { ...spot, depth: spot.depth + 1, ...(seen && { variety: min }) };
  const items: Json[] = [];

  function nextItem(): Json | undefined {
    const own = itemSchemas(parts, items.length);
    const full = quotas
      .filter(({ count, maxContains }) => count >= maxContains)
      .map(({ contains }) => synthesise(contains, { not: contains }));
    const short = quotas.filter(({ count, minContains }) => count < minContains).map(({ contains }) => contains);
    const kept = attempt?.[items.length];
    const isNew = (item: Json | undefined): boolean => item !== undefined && !seen?.has(canonical(item));
    if (isNew(kept) && [...own, ...full, ...short].every((schema) => holds(schema, kept!))) return kept;

    const demands = [short];
    // One item may be unable to count towards two `contains`, and a prefix item towards any.
    if (short.length > 1) demands.push([short[0]!]);
    if (short.length > 0 && items.length < prefix) demands.push([]);
    for (const demand of demands) {
      for (let tries = TRIES_FOR_A_NEW_ITEM + (items.length < min ? items.length * 4 : 0); tries > 0; tries--) {
        const item = builder.value([...own, ...full, ...demand], inside);
        if (item === undefined) break;
        if (isNew(item)) return item;
      }
    }
    return undefined;
  }

  for (;;) {
    const needed = items.length < min || quotas.some(({ count, minContains }) => count < minContains);
    if (!needed && (items.length >= wanted || !builder.hasRoom(spot))) return items;
    const item = items.length < max ? nextItem() : undefined;
    if (item === undefined) return needed ? undefined : items;
    items.push(item);
    seen?.add(canonical(item));
    for (const quota of quotas) if (holds(quota.contains, item)) quota.count++;
  }
}
