import { grouped } from "../load/fault.js";
import type { NamedType } from "../model/model.js";
import { CHARACTERS_PER_VALUE, MAX_DEPTH, MAX_EFFORT, MAX_SAMPLE_LENGTH } from "./effort.js";
import type { Survey } from "./survey.js";

/** Why a type has no sample, if the cause is size. `metLimit` says that the tries so far ran into one. */
export function obstacleTo({ schemas }: NamedType, survey: Survey, metLimit: boolean): string | undefined {
  const bytes = survey.fewestBytes(schemas);
  if (bytes === Infinity) return "It accepts no value: it asks for the impossible, or for itself without end.";
  if (bytes > survey.maxBytes) {
    return `Its smallest value takes at least ${grouped(bytes)} bytes, and maxBytes is ${grouped(survey.maxBytes)}.`;
  }
  const limits = [
    `${grouped(MAX_EFFORT)} values`,
    `${(MAX_EFFORT * CHARACTERS_PER_VALUE) / 1e6} MB of text`,
    `${grouped(MAX_SAMPLE_LENGTH)} characters in a string`,
    `${MAX_DEPTH} levels`,
  ];
  const reach = `A sample stops at maxBytes, or at ${limits.join(", ")}.`;
  if (survey.leastEffort(schemas) > MAX_EFFORT) return `Its smallest value is too large to sample. ${reach}`;
  return metLimit ? `Its values are too large, or too hard to find. ${reach}` : undefined;
}
