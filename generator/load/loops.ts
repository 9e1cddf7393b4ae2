import { type Fault, faultAt, within } from "./fault.js";
import { components } from "./graph.js";
import type { Schema } from "./schema.js";
import { inPlace } from "./subschemas.js";

const MAX_CHAIN = 256;

/** A schema that lists itself among the other parts of its own `allOf` asks for nothing more by that. */
export function dropSelfInclusions(schemas: Schema[]): void {
  for (const schema of schemas) {
    if (schema.allOf === undefined || schema.allOf.length < 2) continue;
    for (const part of schema.allOf) if (part.refs?.length === 1 && part.refs[0] === schema) part.refs = undefined;
  }
}

/** References that never get to a smaller value, and chains of them too long to follow. */
export function loopFaults(schemas: Schema[]): Fault[] {
  const faults: Fault[] = [];
  const depths = new Map<Schema, number>();
  const referring = schemas.filter((schema) => inPlace(schema).length > 0);
  for (const component of components(referring, inPlace)) {
    const members = new Set(component);
    const closing = component.findLast(({ refs }) => refs?.some((target) => members.has(target)));
    if (closing !== undefined) {
      faults.push(
        faultAt(
          within(closing.place, "$ref"),
          "This $ref is circular: it leads back here without entering a property or an item.",
          'Recurse through "properties" or "items", or remove this reference.',
        ),
      );
    }
    const schema = component[0]!;
    const depth = inPlace(schema).reduce((deepest, child) => Math.max(deepest, depths.get(child) ?? 0), 0) + 1;
    depths.set(schema, depth);
    if (depth === MAX_CHAIN + 1) {
      faults.push(
        faultAt(
          schema.place,
          `This starts a chain of more than ${MAX_CHAIN} schemas that apply to one value.`,
          "Refer to the end of the chain directly.",
        ),
      );
    }
  }
  return faults;
}
