import { narrow } from "./json.js";
import { instantOf } from "./time.js";

// The operations of rules on timestamps and durations. A duration is its nanoseconds.

/** A timestamp is a symbol, so that no JSON value can pass for one. Its description sorts as the instant does. */
export type Timestamp = symbol;

const FIRST_SECOND = -62_135_596_800;
const LAST_SECOND = 253_402_300_799;
/** Adding these gives the seconds and the nanoseconds of every instant the same number of digits. */
const SECONDS_PADDING = 2e11;
const NANOSECONDS_PADDING = 1e9;
const SECOND = 1_000_000_000n;

export function isTimestamp(value: unknown): value is Timestamp {
  return typeof value === "symbol";
}

function timestampAt(seconds: number, nanoseconds: number): Timestamp | undefined {
  if (seconds < FIRST_SECOND || seconds > LAST_SECOND) return undefined;
  return Symbol(`${SECONDS_PADDING + seconds}.${NANOSECONDS_PADDING + nanoseconds}`);
}

export function instantIn({ description }: Timestamp): [seconds: number, nanoseconds: number] {
  const [seconds, nanoseconds] = description!.split(".");
  return [Number(seconds) - SECONDS_PADDING, Number(nanoseconds) - NANOSECONDS_PADDING];
}

/** Counted from the first second, so that it is never negative. */
function nanosecondsOf(instant: Timestamp): bigint {
  const [seconds, nanoseconds] = instantIn(instant);
  return BigInt(seconds - FIRST_SECOND) * SECOND + BigInt(nanoseconds);
}

function isExact(value: unknown): value is number | bigint {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

function asDuration(nanoseconds: bigint): number | bigint | undefined {
  return BigInt.asIntN(64, nanoseconds) === nanoseconds ? narrow(nanoseconds) : undefined;
}

function fractionText(nanoseconds: number | bigint): string {
  return `.${`${nanoseconds}`.padStart(9, "0")}`.replace(/\.?0*$/, "");
}

export function timestamp(text: unknown, matcher: (text: string) => boolean): Timestamp | undefined {
  return typeof text === "string" && matcher(text) ? timestampAt(...instantOf(text)) : undefined;
}

export function fromSeconds(seconds: unknown): Timestamp | undefined {
  return isExact(seconds) ? timestampAt(Number(seconds), 0) : undefined;
}

export function later(instant: unknown, duration: unknown): Timestamp | undefined {
  const total = isTimestamp(instant) && isExact(duration) ? nanosecondsOf(instant) + BigInt(duration) : -1n;
  return total < 0n ? undefined : timestampAt(Number(total / SECOND) + FIRST_SECOND, Number(total % SECOND));
}

export function since(end: unknown, start: unknown): unknown {
  return isTimestamp(end) && isTimestamp(start) ? asDuration(nanosecondsOf(end) - nanosecondsOf(start)) : undefined;
}

export function textOfInstant(instant: Timestamp): string {
  const [seconds, nanoseconds] = instantIn(instant);
  return `${new Date(seconds * 1000).toISOString().slice(0, 19)}${fractionText(nanoseconds)}Z`;
}

const UNITS: { [unit: string]: bigint } = {
  ns: 1n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60_000_000_000n,
  h: 3_600_000_000_000n,
};
const MICROSECOND = 1000n;
const DURATION_TERM = /(?=\.?\d)(\d*)(?:\.(\d*))?([nuµμm]?s|m|h)/y;
const DECIMAL_PLACES = 18;

export function parseDuration(text: unknown): unknown {
  if (typeof text !== "string") return undefined;
  if (/^[+-]?0$/.test(text)) return 0;
  let total = 0n;
  DURATION_TERM.lastIndex = /^[+-]/.test(text) ? 1 : 0;
  do {
    const [, whole, fraction = "", unit] = DURATION_TERM.exec(text) ?? [];
    const digits = whole?.replace(/^0+/, "");
    if (digits === undefined || digits.length > 19) return undefined;
    const scaled = BigInt(digits + fraction.slice(0, DECIMAL_PLACES).padEnd(DECIMAL_PLACES, "0"));
    total += (scaled * (UNITS[unit!] ?? MICROSECOND)) / 10n ** BigInt(DECIMAL_PLACES);
  } while (DURATION_TERM.lastIndex < text.length);
  return asDuration(text.startsWith("-") ? -total : total);
}

export function durationText(duration: unknown): string | undefined {
  if (!isExact(duration)) return undefined;
  const size = duration < 0 ? -BigInt(duration) : BigInt(duration);
  return `${duration < 0 ? "-" : ""}${size / SECOND}${fractionText(size % SECOND)}s`;
}
