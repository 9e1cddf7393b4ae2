import { canonical } from "./canonical.js";
import { type Input, isContainer, keysOf, own } from "./json.js";
import { isObject } from "./kinds.js";
import { run } from "./run.js";

/** Up to this many items or keys, nothing is worth remembering. */
const FEW = 16;

export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}

/** Whether two values have the same canonical text, or are timestamps of one instant. It takes the time of the smaller. */
export function same(a: Input, b: Input): boolean {
  if (a === b) return true;
  if (typeof a !== typeof b) return isNumeric(a) && isNumeric(b) && `${a}` === `${b}`;
  if (typeof a === "symbol") return a.description === b.description;
  if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, index) => same(item, b[index]));
  const keys = rememberedKeys(a);
  for (const key of keys) if (!same(a[key], own(b, key))) return false;
  return keys.length === rememberedKeys(b).length;
}

function rememberedKeys(object: object): string[] {
  const keys = run.keys?.get(object) ?? keysOf(object);
  if (keys.length > FEW) (run.keys ??= new Map()).set(object, keys);
  return keys;
}

/** A text that is equal for values that are the `same`. A long list is a number, so lists of lists are each read once. */
export function identityOf(value: Input): string {
  if (!isContainer(value)) return typeof value === "symbol" ? `@${value.description}` : canonical(value);
  if (!Array.isArray(value)) {
    const members = keysOf(value)
      .sort()
      .map((key) => `${key.length}:${key}${identityOf(value[key])}`);
    return `{${members.join()}}`;
  }
  if (value.length <= FEW) return `[${value.map(identityOf).join()}]`;
  const identities = (run.identities ??= new Map());
  let identity = identities.get(value);
  if (identity === undefined) {
    const text = value.map(identityOf).join();
    identity = identities.get(text) ?? `#${identities.size}`;
    identities.set(text, identity).set(value, identity);
  }
  return identity;
}

/** Records mostly differ in one of their first members, such as an ID or a name. */
function differInOneMember(list: Input[]): boolean {
  const keys = rememberedKeys(list[0]);
  for (let index = 0; index < keys.length && index < 3; index++) {
    const members = list.map((item) => item?.[keys[index]!]);
    if (members.every((member) => typeof member === "string") && isUnique(members)) return true;
  }
  return false;
}

export function isUnique(list: Input[]): boolean {
  if (list.length < 2) return true;
  if (isObject(list[0]) && differInOneMember(list)) return true;
  if (list.length > FEW) {
    // Sorting has no worst case that a sender could aim for, as an unseeded hash does.
    const texts = list.every((item) => typeof item === "string") ? list.slice() : list.map(identityOf);
    return texts.sort().every((text, index) => index === 0 || text !== texts[index - 1]);
  }
  for (let later = 1; later < list.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) if (same(list[earlier], list[later])) return false;
  }
  return true;
}
