import { readExactly } from "./exact.js";
import type { Input } from "./json.js";
import { failAt, isQuiet, type Issue, issuesOf, type Place, trailOf } from "./report.js";
import { type Refusal, refusal } from "./result.js";
import { type Check, explain } from "./run.js";
import { decodeUtf8 } from "./utf8.js";

const ROUNDED: Issue = "format: must have no more digits than a double holds (decimal)";

/** A double holds any 15 digits, unless their exponent is extreme. */
const MAY_BE_ROUNDED = /[\d.]{16}|\d[eE][+-]?\d{3}/;

/** Notes a number whose text is to be looked at when the run is over. */
export function keepDigits(place: Place, value: unknown): true {
  if (typeof value === "number" && !isQuiet(place)) place.log.edits.push({ place, value });
  return true;
}

/** Refuses a valid document in which a decimal number was rounded when it was read. `find` leads to those numbers. */
export function exactDigits(find: Check): (input: string | Uint8Array, value: unknown) => Refusal | undefined {
  return (input, value) => {
    const text = (typeof input === "string" ? input : decodeUtf8(input)).replace(/^\ufeff/, "");
    if (!MAY_BE_ROUNDED.test(text)) return undefined;
    const reading = readExactly(text, 0, isHeldExactly);
    const marks: Input = reading.ok && reading.value;
    const log = explain(find, value);
    const rounded = log.edits.filter(({ place }) => !trailOf(place).reduce((holder, { key }) => holder[key], marks));
    for (const { place } of rounded) failAt(place, ROUNDED);
    return rounded.length === 0 ? undefined : refusal("validation_error", issuesOf(log));
  };
}

function isHeldExactly(literal: string): boolean {
  return significant(literal) === significant(String(Number(literal)));
}

/** The digits without the zeros around them. Two texts of one double have the same magnitude. */
function significant(literal: string): string {
  const digits = literal.split(/e/i)[0]!.replace(/\D/g, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return digits.slice(0, end).replace(/^0+/, "");
}
