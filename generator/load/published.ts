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
      const refusal = (message: string, fix: string): { key: string; fault: Fault } => ({
        key: path[0] ?? "",
        fault: faultAt(at, message, fix),
      });
      const known = Object.keys(properties ?? {});
      if (error.keyword === "additionalProperties")
        return refusal(`Unknown key ${subject}.`, didYouMean(badKey!, known, `The keys here are ${known.join(", ")}.`));
      const fix = `Expected: ${description ?? "a string."}`;
      if (error.keyword === "required") return refusal(`${subject} lacks "${error.params.missingProperty}".`, fix);
      return refusal(`${subject} ${badKey === undefined ? "has a wrong value" : "can't be a key here"}.`, fix);
    });
}
