import { type Contract, ownFilesOf, writtenIn } from "./contract.js";
import { type Place, within } from "./fault.js";
import { type Json, valueAt } from "./json.js";
import type { Schema } from "./schema.js";

/** A value that the author gives for a schema, and where it is written. */
export interface Example {
  schema: Schema;
  place: Place;
  value: Json;
}

/** Those of the contract's own schemas, and of the bodies of its API descriptions. */
export function examplesIn(contract: Contract): Example[] {
  const ofSchemas = writtenIn(ownFilesOf(contract), contract.schemas).flatMap((schema) =>
    (schema.examples ?? []).map((value, index): Example => {
      const listed = within(schema.place, "examples", index);
      const isListed = valueAt(listed.file.value, listed.path) !== undefined;
      return { schema, value, place: isListed ? listed : within(schema.place, "example") };
    }),
  );
  const ofBodies = contract.bodies.flatMap(({ schema, examples }) =>
    examples.map((place): Example => ({ schema, place, value: valueAt(place.file.value, place.path)! })),
  );
  // Operations share responses, and a request's copy of a schema has the examples of its original.
  const keyOf = ({ schema, place }: Example): string =>
    JSON.stringify([schema.place.file.path, schema.place.path, place.file.path, place.path]);
  return [
    ...new Map([...ofSchemas, ...ofBodies].toReversed().map((each) => [keyOf(each), each])).values(),
  ].toReversed();
}
