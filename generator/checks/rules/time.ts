import { toRegExp } from "../../load/regex.js";
import { formatMatcher } from "../keywords/strings.js";
import { STRING_FORMATS } from "../patterns/formats.js";
import {
  type Checking,
  type Typed,
  applied,
  bound,
  constant,
  demandSort,
  integer,
  literalText,
  mismatch,
  operand,
} from "./checking.js";
import type { Node } from "./syntax.js";
import { ExpressionError } from "./tokens.js";
import { formatOf, ofSort, soleSort } from "./types.js";

// A duration is its nanoseconds, and the calendar is read from a timestamp's text, so the runtimes need few operations.

const MILLISECOND = 1e6;
const SECOND = 1e9;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const DURATION = /^[+-]?(?:0|(?:(?:\d+\.?\d*|\.\d+)(?:[nuµμm]?s|m|h))+)$/;

function parsed({ planner }: Checking, text: Typed): Typed {
  const matcher = formatMatcher(planner, "date-time");
  return { expression: { op: "timestamp", of: text.expression, matcher }, type: ofSort("timestamp") };
}

function midnightOf(checking: Checking, date: Typed, rest = ""): Typed {
  return parsed(checking, applied("concat", "string", date, constant(`${rest}T00:00:00Z`, "string")));
}

/** Text that is surely not of the format would make its rule fail every message. */
function demandFormat(node: Node, { type }: Typed, format: "date" | "date-time", fix: string): void {
  const text = literalText(node);
  const stated = formatOf(type);
  const isOther =
    text === undefined
      ? /^(date|date-time|time|duration)$/.test(stated ?? "") && stated !== format
      : !toRegExp(STRING_FORMATS.get(format)!.pattern).test(text);
  if (isOther)
    throw new ExpressionError(
      node.start,
      `This is ${stated ? `a ${stated}, and ` : ""}not an RFC 3339 ${format}.`,
      fix,
    );
}

export function translateTimestamp(checking: Checking, node: Node): Typed {
  const value = operand(checking, node, "timestamp", "string", "integer", "timestamp");
  const sort = soleSort(value.type);
  if (sort === "timestamp") return value;
  if (sort === "integer") return applied("fromSeconds", "timestamp", value);
  demandFormat(node, value, "date-time", "Use date(...) for a date. A timestamp is written like 2024-01-31T09:00:00Z.");
  return parsed(checking, value);
}

export function translateDate(checking: Checking, node: Node): Typed {
  const text = operand(checking, node, "date", "string");
  demandFormat(node, text, "date", "Use timestamp(...) for a date-time. A date is written like 2024-01-31.");
  return midnightOf(checking, text);
}

export function translateDuration(checking: Checking, node: Node): Typed {
  const value = operand(checking, node, "duration", "string", "duration");
  if (soleSort(value.type) === "duration") return value;
  if (formatOf(value.type) === "duration" || !DURATION.test(literalText(node) ?? "0")) {
    throw new ExpressionError(
      node.start,
      "This is not a duration as CEL writes them.",
      "Write it like 90s or 1h30m. A day is 24h.",
    );
  }
  return applied("duration", "duration", value);
}

function isTime({ type }: Typed): boolean {
  return soleSort(type) === "timestamp" || soleSort(type) === "duration";
}

function asInstant(checking: Checking, value: Typed): Typed {
  return formatOf(value.type) === "date" ? midnightOf(checking, value) : value;
}

/** A `date` field that meets a timestamp or a duration is its midnight in UTC. Two of them are in order as text. */
export function withDatesAsInstants(checking: Checking, left: Typed, right: Typed): [Typed, Typed] {
  return isTime(left) || isTime(right) ? [asInstant(checking, left), asInstant(checking, right)] : [left, right];
}

/** Nothing, if neither side is about time. */
export function translateTimeArithmetic(
  checking: Checking,
  node: Node & { op: "binary" },
  ...sides: [Typed, Typed]
): Typed | undefined {
  const subtractsText = node.operator === "-" && sides.some(({ type }) => /^date/.test(formatOf(type) ?? ""));
  if (!subtractsText && !sides.some(isTime)) return undefined;
  const [left, right] = sides.map((side) => asInstant(checking, side)) as [Typed, Typed];
  switch (`${soleSort(left.type)} ${node.operator} ${soleSort(right.type)}`) {
    case "timestamp + duration":
      return applied("later", "timestamp", left, right);
    case "duration + timestamp":
      return applied("later", "timestamp", right, left);
    case "timestamp - duration":
      return applied("later", "timestamp", left, applied("subtract", "duration", integer(0), right));
    case "timestamp - timestamp":
      return applied("since", "duration", left, right);
    case "duration + duration":
    case "duration - duration":
      return applied("toInt", "duration", applied(node.operator === "+" ? "add" : "subtract", "duration", left, right));
    default:
      throw mismatch(
        node,
        `use ${node.operator} on`,
        left.type,
        right.type,
        "Wrap a date-time in timestamp(...), and write a duration like duration('24h').",
      );
  }
}

type Accessor = (instant: Typed, checking: Checking) => Typed;

const digitsOf = (instant: Typed, from: number, to: number): Typed =>
  applied("substring", "string", applied("toText", "string", instant), integer(from), integer(to));
const numberAt =
  (from: number, to: number): Accessor =>
  (instant) =>
    applied("toInt", "integer", digitsOf(instant, from, to));
const fromZero =
  (accessor: Accessor): Accessor =>
  (instant, checking) =>
    applied("subtract", "integer", accessor(instant, checking), integer(1));
const divided = (value: Typed, by: number): Typed => applied("divide", "integer", value, integer(by));
const remainder = (value: Typed, by: number): Typed => applied("modulo", "integer", value, integer(by));

/** From the Sunday before the first day of the year 1 to 1970. */
const SECONDS_SINCE_FIRST_SUNDAY = 719_163 * 86_400;

const ACCESSORS: Record<string, [ofTimestamp: Accessor, ofDuration?: (nanoseconds: Typed) => Typed]> = {
  getFullYear: [numberAt(0, 4)],
  getMonth: [fromZero(numberAt(5, 7))],
  getDate: [numberAt(8, 10)],
  getDayOfMonth: [fromZero(numberAt(8, 10))],
  getDayOfWeek: [
    (instant) => {
      const seconds = applied(
        "add",
        "integer",
        applied("toInt", "integer", instant),
        integer(SECONDS_SINCE_FIRST_SUNDAY),
      );
      return remainder(divided(seconds, DAY / SECOND), 7);
    },
  ],
  getDayOfYear: [
    (instant, checking) =>
      bound(checking, instant, (now) =>
        divided(applied("since", "duration", now, midnightOf(checking, digitsOf(now, 0, 4), "-01-01")), DAY),
      ),
  ],
  getHours: [numberAt(11, 13), (duration) => divided(duration, HOUR)],
  getMinutes: [numberAt(14, 16), (duration) => divided(duration, MINUTE)],
  getSeconds: [numberAt(17, 19), (duration) => divided(duration, SECOND)],
  getMilliseconds: [
    (instant, checking) =>
      bound(checking, instant, (now) => {
        const wholeSecond = applied("fromSeconds", "timestamp", applied("toInt", "integer", now));
        return divided(applied("since", "duration", now, wholeSecond), MILLISECOND);
      }),
    (duration) => remainder(divided(duration, MILLISECOND), 1000),
  ],
};

export const ACCESSOR_NAMES = Object.keys(ACCESSORS);

export function translateAccessor(checking: Checking, name: string, node: Node, zone?: Node): Typed {
  const [ofTimestamp, ofDuration] = ACCESSORS[name]!;
  const value = asInstant(checking, checking.translate(node));
  if (soleSort(value.type) === "duration" && ofDuration !== undefined && zone === undefined) return ofDuration(value);
  demandSort(value, node, name, ["timestamp"]);
  const offset = zone === undefined ? 0 : offsetOf(zone);
  return ofTimestamp(offset === 0 ? value : applied("later", "timestamp", value, integer(offset)), checking);
}

/** In nanoseconds. The rules of a named zone change, and would differ between machines. */
function offsetOf(zone: Node): number {
  const text = literalText(zone) ?? "";
  const [, sign, hours, minutes] = /^([+-]?)([01]\d|2[0-3]):([0-5]\d)$/.exec(text === "UTC" ? "00:00" : text) ?? [];
  if (hours === undefined) {
    throw new ExpressionError(
      zone.start,
      "A time zone must be UTC or a fixed offset, in quotes.",
      "Write it like '+02:00'.",
    );
  }
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
