import { isList, isObject } from "./kinds.js";
import { type Input, type Key, own } from "./json.js";
import { at, failAt, type Issue, isQuiet, type Place } from "./report.js";
import { type Check, enter, keysIn, run } from "./run.js";

const MISSING: Issue = "required: is required";

/** As `failAt`, for a check's own value. A required member is checked even when absent, and then that is its issue. */
export function fail(value: unknown, place: Place, issue: Issue, key?: Key): boolean {
  return !isQuiet(place) && failAt(place, value === undefined ? MISSING : issue, key);
}

/** As `failAt`, for an object that lacks one or more of the keys. */
export function failMissing(place: Place, object: Input, ...keys: string[]): boolean {
  if (isQuiet(place)) return false;
  for (const key of keys) {
    if (own(object, key) !== undefined) continue;
    failAt(place, MISSING, key);
    if (place.beyond) break;
  }
  return true;
}

/** As `failAt`, with the issues that a check finds. */
export function failBy(check: Check, value: unknown, place: Place, key?: Key): boolean {
  return !isQuiet(place) && check(value, place, key);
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
