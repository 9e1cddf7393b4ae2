import { isList, isObject } from "./kinds.js";
import { type Input, type Key, own } from "./json.js";
import { at, fail, type Issue, isQuiet, type Place } from "./report.js";
import { type Check, enter, keysIn, run } from "./run.js";

const MISSING: Issue = ["required", "is required"];

/** For an object that lacks one or more of the keys. Gives `true` if the run is quiet, as `fail` does. */
export function failMissing(place: Place, object: Input, ...keys: string[]): boolean {
  if (isQuiet(place)) return true;
  for (const key of keys) {
    if (own(object, key) !== undefined) continue;
    fail(place, MISSING, key);
    if (place.beyond) break;
  }
  return false;
}

/** For a member or an item that is absent, or known to fail its check. Gives `true` if the run is quiet. */
export function failBy(check: Check, value: unknown, place: Place, key: Key): boolean {
  return isQuiet(place) || (value === undefined ? fail(place, MISSING, key) : !check(value, at(place, key)));
}

/**
 * For a record that says the same of all the keys that it doesn't name. Of a huge parsed object, a quiet run needs only the
 * `named` members and one other. Each branch of a union would otherwise list all its keys again.
 */
export function abridged(object: Input, place: Place, named: string[]): Input {
  const keys = isQuiet(place) ? run.keysOfMaps?.get(object) : undefined;
  if (keys === undefined) return object;
  const kept = [...named, ...keys.slice(0, named.length + 1)].filter((key) => Object.hasOwn(object, key));
  return Object.fromEntries(kept.map((key) => [key, object[key]]));
}

export function positionsOf(keys: string[]): Map<string, number> {
  return new Map(keys.map((key, index) => [key, index]));
}

export function present(member: unknown): number {
  return member === undefined ? 0 : 1;
}

/** Runs each member's check, which is `others` if the table doesn't have its key. Any other kind of value passes. */
export function eachMember(
  value: Input,
  place: Place,
  table: { [key: string]: Check | null },
  others?: Check,
): boolean {
  if (!isObject(value)) return true;
  return keysIn(others === undefined ? table : enter(place, value)).every((key) => {
    const check = Object.hasOwn(table, key) ? table[key] : others;
    return own(value, key) === undefined || (check?.(enter(place, value)[key], at(place, key)) ?? true);
  });
}

/** Any other kind of value than a list passes. */
export function eachItem(value: Input, place: Place, check: Check): boolean {
  return !isList(value) || enter(place, value).every((item: unknown, index: number) => check(item, at(place, index)));
}
