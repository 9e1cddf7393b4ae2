import { type Json, canonical } from "../../load/json.js";
import { type Numeric, type Schema, listedBy } from "../../load/schema.js";
import { type Conjunction, remembered } from "../conjunction.js";
import { conditionalsOf, statedTypesOf } from "../inference.js";
import type { Relation, Step } from "../plan.js";
import { type Condition, all, any, demand, not } from "../steps.js";
import { issueOf } from "./issues.js";

const BOUNDS = [
  ["minimum", ">=", "at least"],
  ["exclusiveMinimum", ">", "greater than"],
  ["maximum", "<=", "at most"],
  ["exclusiveMaximum", "<", "less than"],
] as const;

export interface IntegerRange {
  min: bigint;
  max: bigint;
}

/** The range of an integer width, such as `uint8`. */
export function rangeOfFormat(format: string | undefined): IntegerRange | undefined {
  // As schemars writes a `usize`.
  if (format === "uint") return { min: 0n, max: 2n ** 64n - 1n };
  const [, unsigned, bits] = /^(u?)int(8|16|32|64)$/.exec(format ?? "") ?? [];
  if (bits === undefined) return undefined;
  const size = 2n ** BigInt(bits);
  return unsigned ? { min: 0n, max: size - 1n } : { min: -size / 2n, max: size / 2n - 1n };
}

export function assertedRange(schema: Schema): IntegerRange | undefined {
  return schema.assertsFormat ? rangeOfFormat(schema.format) : undefined;
}

export function isWide(value: Json | undefined): boolean {
  return typeof value === "bigint" || (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER);
}

/** Whether a schema asks for integers beyond the safe range. */
export function widens(schema: Schema): boolean {
  // Whoever writes a modest maximum doesn't mean to allow -2^63 either.
  const most = schema.maximum ?? schema.exclusiveMaximum;
  const isModest = most !== undefined && most > 0;
  if ((schema.format === "int64" || schema.format === "uint64") && !isModest) return true;
  return BOUNDS.some(([keyword]) => isWide(schema[keyword])) || (listedBy(schema)?.some(isWide) ?? false);
}

/** Whether an integer here may be any exact 64-bit literal. */
export const holdsExactIntegers = remembered(
  (conjunction) => conjunction.parts.some(widens) || conditionalsOf(conjunction).some(widens),
);

/** Whether a number here is its nearest double. */
export function isRounded(conjunction: Conjunction): boolean {
  return (statedTypesOf(conjunction)?.includes("number") ?? false) && !conjunction.parts.some(assertedRange);
}

export function numberSteps(conjunction: Conjunction): Step[] {
  const rounded = isRounded(conjunction);
  const whole = statedTypesOf(conjunction)?.includes("integer") ?? false;
  return conjunction.parts.flatMap((part) => [
    ...BOUNDS.flatMap(([keyword, relation, words]) => {
      const limit = part[keyword];
      return limit === undefined
        ? []
        : demand(compare(relation, limit, rounded), issueOf(part, keyword, `must be ${words} ${canonical(limit)}`));
    }),
    ...multipleSteps(part, rounded, whole),
    ...widthSteps(part, whole),
  ]);
}

export function compare(relation: Relation, limit: Numeric, rounded: boolean): Condition {
  const double = Number(limit);
  const asDoubles = (by: Relation): Condition => ({ op: "compare", measure: "number", relation: by, limit: double });
  if (rounded || !isWide(limit) || Math.abs(double) > 2 ** 64) return asDoubles(relation);
  const below = relation.startsWith("<");
  if (typeof limit === "number" && Math.abs(limit) === 2 ** 64) {
    // Every exact literal is on this side of the limit, though the largest ones round to it.
    const exact: Condition = { op: "integer", exact: true };
    return below === limit > 0 ? any([exact, asDoubles(relation)]) : all([not(exact), asDoubles(relation)]);
  }
  // Doubles settle all but the values that round to the limit.
  return any([asDoubles(below ? "<" : ">"), { op: "compareDigits", relation, limit: BigInt(canonical(limit)) }]);
}

function multipleSteps(part: Schema, rounded: boolean, whole: boolean): Step[] {
  if (part.multipleOf === undefined || (whole && part.multipleOf === 1)) return [];
  const text = canonical(part.multipleOf);
  const [, integer, fraction = "", power = "0"] = /^(\d+)(?:\.(\d+))?(?:e([+-]\d+))?$/.exec(text)!;
  const spelt = integer + fraction;
  const zeros = spelt.length > 15 ? spelt.length - spelt.replace(/0+$/, "").length : 0;
  const digits = BigInt(spelt.slice(0, spelt.length - zeros));
  const exponent = Number(power) - fraction.length + zeros;
  return demand(
    { op: "multipleOf", digits, exponent, rounded },
    issueOf(part, "multipleOf", `must be a multiple of ${text}`),
  );
}

function widthSteps(part: Schema, whole: boolean): Step[] {
  const range = assertedRange(part);
  if (range === undefined) return [];
  const narrowed = (limit: bigint): Numeric => (Number.isSafeInteger(Number(limit)) ? Number(limit) : limit);
  const fits = all([
    whole || { op: "integer", exact: true },
    // No exact literal is below the least int64 or above the largest uint64.
    range.min === -(2n ** 63n) || compare(">=", narrowed(range.min), false),
    range.max === 2n ** 64n - 1n || compare("<=", narrowed(range.max), false),
  ]);
  return demand(fits, issueOf(part, "format", `must be an integer from ${range.min} to ${range.max} (${part.format})`));
}
