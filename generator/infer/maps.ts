import { isObject, kindOf, type Json } from "../load/json.js";
import { countsOf, remember } from "../load/maps.js";
import { looksLikeData, namesIndex } from "./keys.js";

/** The key under which `withoutDataKeys` lists the values whose keys it drops. It looks like data, so no field has it. */
export const ENTRIES = "/entries";

/** More keys than these, all with values alike, are seldom fields. */
const MANY_RECORDS = 8;
const MANY_VALUES = 50;
const MANY_RARE_KEYS = 20;

/** Copies of the samples without the keys that are data. Whatever reads them can't copy such a key, or name anything after it. */
export function withoutDataKeys(samples: Json[]): Json[] {
  const copies = structuredClone(samples);
  dropDataKeys(copies);
  return copies;
}

/** `values` all stand at one place of the samples. `name` is the nearest key above them; the samples themselves have none. */
function dropDataKeys(values: Json[], name?: string): void {
  const items = values.filter((value) => Array.isArray(value)).flat(1);
  if (items.length > 0) dropDataKeys(items, name);

  const objects = values.filter(isObject);
  const byKey = new Map<string, Json[]>();
  for (const object of objects)
    for (const [key, member] of Object.entries(object)) remember(byKey, key, () => []).push(member);
  if (byKey.size === 0) return;

  const flagged = new Set([...byKey.keys()].filter(looksLikeData));
  const filled = objects.filter((object) => Object.keys(object).length > 0).length;
  const dropped = isMap(byKey, flagged, filled, name) ? new Set(byKey.keys()) : flagged;
  for (const [key, members] of byKey) if (!dropped.has(key)) dropDataKeys(members, key);
  if (dropped.size === 0) return;

  const entries = objects.flatMap((object) => {
    const own = Object.entries(object).filter(([key]) => dropped.has(key));
    for (const [key] of own) delete object[key];
    object[ENTRIES] = own.map(([, member]) => member);
    return object[ENTRIES];
  });
  dropDataKeys(entries, "");
}

/** Whether all the keys of `count` objects are data, even those that read like names. */
function isMap(byKey: Map<string, Json[]>, flagged: Set<string>, count: number, name: string | undefined): boolean {
  const members = [...byKey.values()].flat(1);
  const flaggedUses = [...flagged].reduce((sum, key) => sum + byKey.get(key)!.length, 0);
  if (2 * flaggedUses > members.length) return true;
  if (!areAlike(members)) return false;
  if (2 * flaggedUses === members.length || namesIndex(name ?? "")) return true;

  // A record's keys come back in object after object, and a map's keep changing.
  const areRare = 2 * members.length <= byKey.size * count;
  const hasConstantKey = [...byKey.values()].some(({ length }) => length === count);
  const keepChanging = byKey.size >= MANY_RARE_KEYS || (byKey.size > 2 && members.length <= 2 * byKey.size);
  if (areRare && !hasConstantKey && keepChanging) return true;

  if (members.some(isObject)) return byKey.size >= MANY_RECORDS || (byKey.size > 1 && /[^su]s$/.test(name ?? ""));
  return byKey.size >= MANY_VALUES && (areRare || (count === 1 && name !== undefined));
}

/** Of one JSON type, apart from nulls. Objects also have most of their keys in common. */
function areAlike(values: Json[]): boolean {
  const present = values.filter((value) => value !== null);
  if (new Set(present.map(kindOf)).size > 1) return false;
  const keyLists = present.filter(isObject).map((object) => Object.keys(object));
  const uses = countsOf(keyLists.flat());
  const shared = [...uses.values()].filter((count) => count === keyLists.length).length;
  return keyLists.every((keys) => keys.length <= 2 * shared);
}
