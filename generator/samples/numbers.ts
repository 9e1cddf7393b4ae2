import type { Numeric, Schema } from "../load/schema.js";
import { statedBy } from "../load/subschemas.js";
import { integerValue } from "../load/syntax/parsed.js";
import type { Spot } from "./builder.js";
import type { Random } from "./random.js";
import { lastWord } from "./words.js";

const USUAL_RANGES: [RegExp, low: number, high: number][] = [
  [/^port$/, 1024, 65_535],
  [/^year$/, 1990, 2030],
  [/^(at|timestamp)$/, 1_600_000_000, 1_900_000_000],
  [/^(ms|millis|timeout|size|bytes|length|offset|id|sequence)$/, 1, 10_000],
];

/** The bound and its nearest neighbours. */
export function around(bound: Numeric): Numeric[] {
  if (typeof bound === "bigint") return [bound, integerValue(bound + 1n), integerValue(bound - 1n)];
  const step = Math.max(1, Math.abs(bound) * 2 ** -51);
  return [bound, Math.floor(bound + step), Math.ceil(bound - step)].filter(Number.isFinite);
}

export function limitsOf(parts: Schema[], side: "minimum" | "maximum"): Numeric[] {
  return [...statedBy(parts, side), ...statedBy(parts, side === "minimum" ? "exclusiveMinimum" : "exclusiveMaximum")];
}

/** Numbers that may satisfy the parts, the most plausible first. */
export function* numbersFor(random: Random, parts: Schema[], { name, variety = 0 }: Spot): Generator<Numeric> {
  const lows = limitsOf(parts, "minimum");
  const highs = limitsOf(parts, "maximum");
  const least = Math.max(...lows.map(Number));
  const most = Math.min(...highs.map(Number));
  const whole = parts.some(({ type }) => type && !type.includes("number"));
  const steps = statedBy(parts, "multipleOf").map(Number);
  const edges = random.shuffled([...lows, ...highs].flatMap(around));

  if (random.chance(0.1)) yield* edges;
  if (whole && random.chance(0.1) && statedBy(parts, "format").some((format) => format.endsWith("int64"))) {
    yield 2n ** 62n + BigInt(random.between(0, 2 ** 40));
  }

  const last = lastWord(name);
  const [, usualLow, usualHigh] = USUAL_RANGES.find(([names]) => names.test(last)) ?? [undefined, 0, 100];
  for (let round = 0; round < 10; round++) {
    // Later rounds look further afield, and then closer to zero.
    const usualSpan = round < 4 ? usualHigh - usualLow : round < 7 ? 2000 : 20;
    const span = Math.max(usualSpan, variety * 4 * Math.max(1, ...steps));
    const start = round < 4 ? usualLow : -span / 2;
    const low = Math.max(least, Math.min(start, most - span));
    const point = low + random.fraction() * Math.min(span, most - low);
    if (!Number.isFinite(point)) break;
    if (steps.length > 0) {
      const step = round % 2 === 0 ? random.pick(steps) : steps.reduce((product, factor) => product * factor);
      const count = Math.round(point / step) + random.between(-1, 1) * Number(round > 1);
      const multiple = Number((count * step * (whole && round > 6 ? 10 : 1)).toPrecision(15));
      if (Number.isFinite(multiple)) yield multiple || 0;
    } else yield (whole || random.chance(0.3) ? Math.round(point) : Number(point.toFixed(2))) || 0;
  }
  yield* edges;
  if (Number.isFinite(least / 2 + most / 2)) yield least / 2 + most / 2;
  yield* [0, 1, ...steps];
}
