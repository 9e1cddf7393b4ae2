/** Any JSON value. An exact integer outside the safe range is a `bigint`, and an `undefined` property is absent. */
export type JsonValue = null | boolean | number | bigint | string | JsonValue[] | JsonObject;

export interface JsonObject {
  [key: string]: JsonValue | undefined;
}

/** A value under test. What is known of it follows from the tests before, which the compiler can't trace. */
// oxlint-disable-next-line typescript/no-explicit-any
export type Input = any;

export type Key = string | number;

/** Lists and objects nest at most this deep. The root is at depth 0. */
export const MAX_DEPTH = 127;

const NO_KEYS = {};

/** Whether `Object.prototype` has gained a key, which every object then seems to have. */
export function isPolluted(): boolean {
  for (const _ in NO_KEYS) return true;
  return false;
}

/** The member `key`, and never something inherited. */
export function own(object: Input, key: Key): Input {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Assignment would take `__proto__` for the prototype, and trip over a frozen one. */
export function setMember(object: Input, key: Key, value: unknown): void {
  if (Object.hasOwn(Object.prototype, key))
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  else object[key] = value;
}

export function keysOf(object: Input): string[] {
  const keys = Object.keys(object);
  for (const key of keys) if (object[key] === undefined) return keys.filter((each) => object[each] !== undefined);
  return keys;
}

export function isContainer(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

export function fits64Bits(integer: bigint): boolean {
  return integer >= -0x8000000000000000n && integer <= 0xffffffffffffffffn;
}

/** An exact integer as a JSON value holds it: a `number` where that is safe. */
export function narrow(integer: bigint): number | bigint {
  const double = Number(integer);
  return Number.isSafeInteger(double) ? double : integer;
}

/** A deep copy of a JSON value. With `bare`, its objects have no prototype. */
export function copy(value: Input, bare = false): Input {
  if (!isContainer(value)) return value;
  if (Array.isArray(value)) return Array.from(value, (item) => copy(item, bare));
  const object = bare ? Object.create(null) : {};
  for (const key of keysOf(value)) setMember(object, key, copy(value[key], bare));
  return object;
}
