import { canonical } from "./canonical.js";
import { identityOf, isNumeric, same } from "./equality.js";
import { copy, type Input, isContainer, keysOf, own, setMember } from "./json.js";
import { countCodePoints } from "./lengths.js";
import { failAt, type Issue, isQuiet, type Place } from "./report.js";
import { compareText } from "./text.js";

// The operations of rule expressions. A value is JSON, a timestamp, a double that isn't finite, or `undefined` for an error.

function isMap(value: unknown): boolean {
  return isContainer(value) && !Array.isArray(value);
}

function isWritable(value: Input): boolean {
  if (isContainer(value)) return Object.values(value).every((child) => child === undefined || isWritable(child));
  return typeof value === "number" ? Number.isFinite(value) : value !== undefined && typeof value !== "symbol";
}

export function listOf(...items: unknown[]): unknown {
  return items.includes(undefined) ? undefined : items;
}

export function mapOf(...entries: [string, unknown][]): unknown {
  const map = {};
  for (const [key, value] of entries) {
    if (value === undefined) return undefined;
    setMember(map, key, value);
  }
  return map;
}

export function field(object: unknown, key: string): unknown {
  return isMap(object) ? own(object, key) : undefined;
}

export function has(object: unknown, key: string): boolean | undefined {
  return isMap(object) ? own(object, key) !== undefined : undefined;
}

/** `and` is decided by `false` and `or` by `true`, even when the other side is an error. */
function join(decisive: boolean, left: unknown, right: () => unknown): boolean | undefined {
  if (left === decisive) return decisive;
  const other = right();
  if (other === decisive) return decisive;
  return left === !decisive && other === !decisive ? !decisive : undefined;
}

export function and(left: unknown, right: () => unknown): boolean | undefined {
  return join(false, left, right);
}

export function or(left: unknown, right: () => unknown): boolean | undefined {
  return join(true, left, right);
}

export function choose(condition: unknown, ifTrue: () => unknown, ifFalse: () => unknown): unknown {
  if (typeof condition !== "boolean") return undefined;
  return condition ? ifTrue() : ifFalse();
}

export function bind(value: unknown, body: (value: unknown) => unknown): unknown {
  return body(value);
}

export function not(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? !value : undefined;
}

export function equal(a: unknown, b: unknown): boolean | undefined {
  return a === undefined || b === undefined ? undefined : same(a, b);
}

/** Negative, zero or positive, or NaN if either is. */
function order(a: Input, b: Input): number | undefined {
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  if (typeof a === "symbol" && typeof b === "symbol") return order(a.description, b.description);
  const comparable = (isNumeric(a) && isNumeric(b)) || (typeof a === "boolean" && typeof b === "boolean");
  if (!comparable) return undefined;
  return a < b ? -1 : a > b ? 1 : a <= b ? 0 : NaN;
}

export function less(a: unknown, b: unknown): boolean | undefined {
  const sign = order(a, b);
  return sign === undefined ? undefined : sign < 0;
}

export function lessOrEqual(a: unknown, b: unknown): boolean | undefined {
  const sign = order(a, b);
  return sign === undefined ? undefined : sign <= 0;
}

export function isIn(item: unknown, within: unknown): boolean | undefined {
  if (item !== undefined && within instanceof Set) return within.has(identityOf(item));
  if (item !== undefined && Array.isArray(within)) return within.some((other) => same(item, other));
  return typeof item === "string" ? has(within, item) : undefined;
}

export function itemAt(within: unknown, key: unknown): unknown {
  if (Array.isArray(within)) return isNumeric(key) ? own(within, Number(key)) : undefined;
  return typeof key === "string" ? field(within, key) : undefined;
}

export function size(value: unknown): number | undefined {
  if (typeof value === "string") return countCodePoints(value);
  if (Array.isArray(value)) return value.length;
  return isMap(value) ? keysOf(value).length : undefined;
}

export function canonicalText(value: unknown): string | undefined {
  return isWritable(value) ? canonical(value) : undefined;
}

/** Sets the value at this place, when the run is over. So many of the objects on the way to it are created if absent. */
export function put(place: Place, value: unknown, otherwise: Issue, creates: number): void {
  if (!isWritable(value)) failAt(place, otherwise);
  else if (!isQuiet(place)) place.log.edits.push({ place, value: copy(value), creates });
}

export function holds(result: unknown): boolean {
  return result === true;
}
