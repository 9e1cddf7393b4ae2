import type { Schema } from "../load/schema.js";
import { statedBy } from "../load/subschemas.js";
import type { Builder, Spot } from "./builder.js";
import { MAX_SAMPLE_LENGTH } from "./effort.js";
import { boundsOf } from "./parts.js";
import { spellOut } from "./pattern-text.js";
import { plausibleText, word } from "./words.js";

/** Strings that may satisfy the parts, the most plausible first. */
export function* stringsFor(
  { random, effort, regexOf }: Builder,
  parts: Schema[],
  { name, variety = 0 }: Spot,
): Generator<string> {
  const { min, max } = boundsOf(parts, "Length");
  if (min > max || min > MAX_SAMPLE_LENGTH) return;
  const patterns = statedBy(parts, "pattern");
  const formats = statedBy(parts, "format");
  const fitted = (text: string): string => {
    const points = [...text];
    while (points.length < min) points.push(...word(random));
    return points.slice(0, max).join("");
  };

  if (variety > 20) yield fitted(plausibleText(random, name, formats[0]) + random.between(0, variety * 4));
  for (let round = 0; round < (formats.length > 0 ? 8 : 2); round++)
    yield fitted(plausibleText(random, name, formats[0]));
  yield fitted(word(random));
  for (let round = 0; round < 6 && patterns.length > 0; round++) {
    const text = spellOut(
      random,
      effort,
      regexOf(random.pick(patterns)),
      Math.min(Math.max(round < 4 ? 8 : 2, min * 2), max),
    );
    yield text;
    yield fitted(text);
  }
}
