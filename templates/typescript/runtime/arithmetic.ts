import { isNumeric } from "./equality.js";
import { instantIn, isTimestamp, textOfInstant } from "./instants.js";
import { fits64Bits, narrow } from "./json.js";

// The operations of rules on numbers. As in all of them, `undefined` is an error.

type Exact = (a: bigint, b: bigint) => bigint | undefined;
type Double = (a: number, b: number) => number;

function exactOf(value: unknown): bigint | undefined {
  return typeof value === "bigint" ? value : Number.isSafeInteger(value) ? BigInt(value as number) : undefined;
}

function onExact(a: unknown, b: unknown, operation: Exact): unknown {
  const [left, right] = [exactOf(a), exactOf(b)];
  const result = left === undefined || right === undefined ? undefined : operation(left, right);
  return result !== undefined && fits64Bits(result) ? narrow(result) : undefined;
}

/** Adding zero takes the sign off a zero. */
function onDoubles(a: unknown, b: unknown, operation: Double): number | undefined {
  return isNumeric(a) && isNumeric(b) ? operation(Number(a) + 0, Number(b) + 0) + 0 : undefined;
}

/** A result in the safe range is exact as a double too, and far quicker. */
function onEither(a: unknown, b: unknown, exact: Exact, double: Double): unknown {
  const quick = typeof a === "bigint" || typeof b === "bigint" ? undefined : onDoubles(a, b, double);
  if (Number.isSafeInteger(quick)) return quick;
  return exactOf(a) === undefined || exactOf(b) === undefined ? onDoubles(a, b, double) : onExact(a, b, exact);
}

const plus = (a: number, b: number): number => a + b;
const minus = (a: number, b: number): number => a - b;
const times = (a: number, b: number): number => a * b;

export const add = (a: unknown, b: unknown): unknown => onEither(a, b, (x, y) => x + y, plus);
export const subtract = (a: unknown, b: unknown): unknown => onEither(a, b, (x, y) => x - y, minus);
export const multiply = (a: unknown, b: unknown): unknown => onEither(a, b, (x, y) => x * y, times);
export const divide = (a: unknown, b: unknown): unknown => onExact(a, b, (x, y) => (y === 0n ? undefined : x / y));
export const modulo = (a: unknown, b: unknown): unknown => onExact(a, b, (x, y) => (y === 0n ? undefined : x % y));
export const addDoubles = (a: unknown, b: unknown): unknown => onDoubles(a, b, plus);
export const subtractDoubles = (a: unknown, b: unknown): unknown => onDoubles(a, b, minus);
export const multiplyDoubles = (a: unknown, b: unknown): unknown => onDoubles(a, b, times);
export const divideDoubles = (a: unknown, b: unknown): unknown => onDoubles(a, b, (x, y) => x / y);

export function sum(list: unknown): unknown {
  return Array.isArray(list) ? list.reduce(add, 0) : undefined;
}

export function sumDoubles(list: unknown): unknown {
  return Array.isArray(list) ? list.reduce(addDoubles, 0) : undefined;
}

function integerIn(value: unknown, least: bigint, beyond: bigint): unknown {
  let integer = exactOf(value);
  if (typeof value === "string") {
    // More digits than these are out of range, and slow to read.
    const [, sign, digits] = /^([+-]?)0*(\d{1,20})$/.exec(value) ?? [];
    integer = digits === undefined ? undefined : BigInt(sign + digits);
  } else if (integer === undefined && Number.isFinite(value) && (value as number) > least) {
    integer = BigInt(Math.trunc(value as number));
  }
  return integer !== undefined && integer >= least && integer < beyond ? narrow(integer) : undefined;
}

export function toInt(value: unknown): unknown {
  if (Number.isSafeInteger(value)) return value;
  return isTimestamp(value) ? instantIn(value)[0] : integerIn(value, -(2n ** 63n), 2n ** 63n);
}

export function toUint(value: unknown): unknown {
  return integerIn(value, 0n, 2n ** 64n);
}

export function toDouble(value: unknown): number | undefined {
  if (typeof value !== "string") return isNumeric(value) ? Number(value) : undefined;
  const isDecimal = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/.test(value);
  return isDecimal && Number.isFinite(Number(value)) ? Number(value) + 0 : undefined;
}

export function toText(value: unknown): string | undefined {
  if (isTimestamp(value)) return textOfInstant(value);
  const isPlain = typeof value === "string" || typeof value === "boolean" || typeof value === "bigint";
  return isPlain || Number.isFinite(value) ? `${value}` : undefined;
}
