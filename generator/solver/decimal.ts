import type { Numeric } from "../load/schema.js";
import { integerValue } from "../load/syntax/parsed.js";

/** `digits` × 10^-`places`. A double counts as the decimal that its canonical text spells. */
function decimalOf(value: Numeric): { digits: bigint; places: number } {
  const [mantissa = "", exponent = "0"] = String(value).split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return { digits: BigInt(whole + fraction), places: fraction.length - Number(exponent) };
}

/** The value in units of 10^-`places`, which must be small enough to make it whole. */
export function scaled(value: Numeric, places: number): bigint {
  const decimal = decimalOf(value);
  return decimal.digits * 10n ** BigInt(places - decimal.places);
}

export function placesOf(values: Numeric[]): number {
  return values.reduce<number>((most, value) => Math.max(most, decimalOf(value).places), 0);
}

export function compareNumbers(a: Numeric, b: Numeric): number {
  if (typeof a === typeof b) return Number(a > b) - Number(a < b);
  const places = placesOf([a, b]);
  return compareNumbers(scaled(a, places), scaled(b, places));
}

export function isMultiple(value: Numeric, of: Numeric): boolean {
  const places = placesOf([value, of]);
  return scaled(value, places) % scaled(of, places) === 0n;
}

/** The JSON number that is exactly `units` × 10^-`places`, if the wire rules have one. */
export function numberOf(units: bigint, places: number): Numeric | undefined {
  const one = 10n ** BigInt(places);
  const whole = units / one;
  if (units % one === 0n && whole >= -(2n ** 63n) && whole < 2n ** 64n) return integerValue(whole);
  const double = Number(`${units}e-${places}`);
  const exact = Number.isFinite(double) && decimalOf(double).places <= places && scaled(double, places) === units;
  return exact ? double : undefined;
}
