import { canonical } from "./canonical.js";
import { identityOf, isNumeric, same } from "./equality.js";
import { copy, type Input, isContainer, keysOf, narrow, own, setMember } from "./json.js";
import { spend } from "./limits.js";
import { fail, type Issue, type Report } from "./report.js";
import { run } from "./run.js";
import { compareText, countBytes, countCodePoints, includes } from "./text.js";
import { instantOf } from "./time.js";

// The operations of rule expressions. A value is JSON, a timestamp, or `undefined` for an error.

/** A timestamp is a symbol, so that no JSON value can pass for one. Its description sorts as the instant does. */
type Timestamp = symbol;

function isTimestamp(value: unknown): value is Timestamp {
  return typeof value === "symbol";
}

function isMap(value: unknown): boolean {
  return isContainer(value) && !Array.isArray(value);
}

function holdsTimestamp(value: Input): boolean {
  return isContainer(value) ? Object.values(value).some(holdsTimestamp) : isTimestamp(value);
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

export function matching(text: unknown, matcher: (text: string) => boolean): boolean | undefined {
  return typeof text === "string" ? matcher(text) : undefined;
}

export function timestamp(text: unknown, matcher: (text: string) => boolean): Timestamp | undefined {
  if (typeof text !== "string" || !matcher(text)) return undefined;
  const [seconds, nanoseconds] = instantOf(text);
  // The offsets give every instant from the year 0 to 9999 the same number of digits.
  return Symbol(`${2e11 + seconds}.${1e9 + nanoseconds}`);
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

const FEW_KEYS = 16;

type Body = (item: unknown) => unknown;

/** What a loop visits. Where its turns are counted, their order must be the same in every language. */
function turnsOf(over: Input, stepsPerTurn: number): unknown[] {
  if (Array.isArray(over)) return over;
  if (stepsPerTurn === 0) return keysOf(over);
  // A loop that ends at its first turn spends next to nothing, however often it starts.
  const keys = run.sortedKeys?.get(over) ?? keysOf(over).sort(compareText);
  if (keys.length > FEW_KEYS) (run.sortedKeys ??= new Map()).set(over, keys);
  return keys;
}

function joinOver(decisive: boolean, over: unknown, body: Body, stepsPerTurn: number): boolean | undefined {
  if (!isContainer(over)) return undefined;
  let result: boolean | undefined = !decisive;
  for (const item of turnsOf(over, stepsPerTurn)) {
    spend(stepsPerTurn);
    const outcome = body(item);
    if (outcome === decisive) return decisive;
    if (outcome !== !decisive) result = undefined;
  }
  return result;
}

export function all(over: unknown, body: Body, stepsPerTurn = 0): boolean | undefined {
  return joinOver(false, over, body, stepsPerTurn);
}

export function exists(over: unknown, body: Body, stepsPerTurn = 0): boolean | undefined {
  return joinOver(true, over, body, stepsPerTurn);
}

export function bind(value: unknown, body: Body): unknown {
  return body(value);
}

export function weighed(value: unknown): unknown {
  spendOn(value);
  return value;
}

function spendOn(value: Input): void {
  const textSteps = (text: string): number => Math.floor(countBytes(text) / 4);
  if (value === undefined) return;
  spend(typeof value === "string" ? 1 + textSteps(value) : 1);
  if (Array.isArray(value)) value.forEach(spendOn);
  for (const key of isMap(value) ? keysOf(value) : []) {
    spend(textSteps(key));
    spendOn(value[key]);
  }
}

/** A list as the set of its items' identities. An object is its own index. */
export function indexed(value: unknown): unknown {
  return Array.isArray(value) ? new Set(value.map(identityOf)) : value;
}

export function not(value: unknown): boolean | undefined {
  return typeof value === "boolean" ? !value : undefined;
}

export function equal(a: unknown, b: unknown): boolean | undefined {
  return a === undefined || b === undefined ? undefined : same(a, b);
}

function order(a: Input, b: Input): number | undefined {
  if (typeof a === "string" && typeof b === "string") return compareText(a, b);
  if (isTimestamp(a) && isTimestamp(b)) return order(a.description, b.description);
  const comparable = (isNumeric(a) && isNumeric(b)) || (typeof a === "boolean" && typeof b === "boolean");
  return comparable ? Number(a > b) - Number(a < b) : undefined;
}

export function less(a: unknown, b: unknown): boolean | undefined {
  const sign = order(a, b);
  return sign === undefined ? undefined : sign < 0;
}

export function lessOrEqual(a: unknown, b: unknown): boolean | undefined {
  return not(less(b, a));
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

function int64(value: unknown): bigint | undefined {
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value ? value : undefined;
  return Number.isSafeInteger(value) ? BigInt(value as number) : undefined;
}

function calculate(a: unknown, b: unknown, operation: (a: bigint, b: bigint) => bigint): unknown {
  const left = int64(a);
  const right = int64(b);
  const result = left === undefined || right === undefined ? undefined : int64(operation(left, right));
  return result === undefined ? undefined : narrow(result);
}

export function add(a: unknown, b: unknown): unknown {
  return calculate(a, b, (left, right) => left + right);
}

export function subtract(a: unknown, b: unknown): unknown {
  return calculate(a, b, (left, right) => left - right);
}

export function multiply(a: unknown, b: unknown): unknown {
  return calculate(a, b, (left, right) => left * right);
}

export function size(value: unknown): number | undefined {
  if (typeof value === "string") return countCodePoints(value);
  if (Array.isArray(value)) return value.length;
  return isMap(value) ? keysOf(value).length : undefined;
}

export function byteSize(text: unknown): number | undefined {
  return typeof text === "string" ? countBytes(text) : undefined;
}

export function startsWith(text: unknown, part: unknown): boolean | undefined {
  return typeof text === "string" && typeof part === "string" ? text.startsWith(part) : undefined;
}

export function endsWith(text: unknown, part: unknown): boolean | undefined {
  return typeof text === "string" && typeof part === "string" ? text.endsWith(part) : undefined;
}

export function contains(text: unknown, part: unknown): boolean | undefined {
  return typeof text === "string" && typeof part === "string" ? includes(text, part) : undefined;
}

export function canonicalText(value: unknown): string | undefined {
  return value === undefined || holdsTimestamp(value) ? undefined : canonical(value);
}

/** Sets the value at this place, when the run is over. */
export function put(place: Report | undefined, value: unknown, otherwise: Issue): void {
  if (value === undefined || holdsTimestamp(value)) fail(place, otherwise);
  else place?.log.edits.push({ place, value: copy(value) });
}

export function holds(result: unknown): boolean {
  return result === true;
}
