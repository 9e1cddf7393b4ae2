/** The digits and the power of ten that a number's canonical text spells. */
function decimalOf(value: number | bigint): [digits: bigint, exponent: number] {
  const [mantissa = "", exponent = "0"] = `${value}`.split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), Number(exponent) - fraction.length];
}

/** A value to compare with an integer past 2^53: there, a double's text and its exact value differ. */
export function asSpelt(value: number | bigint): number | bigint {
  if (typeof value === "bigint" || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
  const [digits, exponent] = decimalOf(value);
  return digits * 10n ** BigInt(exponent);
}

/** Whether the number, read as decimal digits, is a multiple of `digits` × 10^`exponent`. */
export function isMultipleOf(value: number | bigint, digits: bigint, exponent: number): boolean {
  if (typeof value === "number" && exponent <= 0 && exponent >= -15) {
    // Up to 15 digits survive a round trip through a double, so `scaled` has the digits of the text.
    const scale = POWERS_OF_TEN[-exponent]!;
    const scaled = Math.round(value * scale);
    if (Math.abs(scaled) < 1e15) return scaled / scale === value && scaled % Number(digits) === 0;
  }
  const [spelt, power] = decimalOf(value);
  const shift = 10n ** BigInt(Math.abs(power - exponent));
  return (power >= exponent ? (spelt * shift) % digits : spelt % (digits * shift)) === 0n;
}

const POWERS_OF_TEN = [1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
