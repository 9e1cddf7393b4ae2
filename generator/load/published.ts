import { type Fault, type Place, faultAt, within } from "./fault.js";
import { type Json, pathOf } from "./json.js";
import { didYouMean } from "./suggest.js";
import { schemaErrors } from "./validators.js";

/** The faults of `value` under one of Tercet's published schemas, each with the top-level key that it spoils. */
export function publishedFaults(
  name: "contract" | "keywords",
  value: Json,
  place: Place,
): { key: string; fault: Fault }[] {
  return schemaErrors(name, value)
    .filter(({ keyword }) => keyword !== "propertyNames")
    .map((error) => {
      const { description, properties } = error.parentSchema as { description?: string; properties?: object };
      const badKey = (error.params.additionalProperty as string | undefined) ?? error.propertyName;
      const path = [...pathOf(error.instancePath), ...(badKey === undefined ? [] : [badKey])];
      const at = { ...within(place, ...path), key: badKey !== undefined };
      const subject = JSON.stringify(path.findLast((step) => !/^\d+$/.test(step)) ?? "contract.json");
      const fix = `Expected: ${description ?? "a string."}`;
      const key = path[0] ?? "";
      if (error.keyword === "additionalProperties") {
        const known = Object.keys(properties ?? {});
        return {
          key,
          fault: faultAt(
            at,
            `Unknown key ${subject}.`,
            didYouMean(badKey!, known, `The keys here are ${known.join(", ")}.`),
          ),
        };
      }
      const problem =
        error.keyword === "required"
          ? `lacks "${error.params.missingProperty}"`
          : badKey === undefined
            ? "has a wrong value"
            : "can't be a key here";
      return { key, fault: faultAt(at, `${subject} ${problem}.`, fix) };
    });
}
