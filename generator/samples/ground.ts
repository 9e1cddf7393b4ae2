import type { Contract } from "../load/contract.js";
import { reachable } from "../load/graph.js";
import type { Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { subschemas } from "../load/subschemas.js";
import type { Model } from "../model/model.js";
import { measureHeights } from "./heights.js";
import { type Holds, createOracle } from "./oracle.js";
import { gather } from "./parts.js";
import { findPrecedents } from "./precedents.js";
import type { Random } from "./random.js";
import { type Smallest, BYTES, EFFORT, measureSmallest } from "./smallest.js";

/** What is known of a contract before any document is built. */
export interface Ground {
  random: Random;
  holds: Holds;
  maxBytes: number;
  fewestBytes: Smallest;
  leastEffort: Smallest;
  heightOf(schema: Schema): number;
  /** Values from fixtures and examples that satisfy a schema's rules. */
  precedents: Map<Schema, Json[]>;
  /** For each open union, the schema of the members that it may gain. */
  unknownBranches: Map<Schema, Schema>;
}

export function surveyGround(contract: Contract, model: Model, random: Random): Ground {
  // The model makes schemas of its own, such as one for each type in a list of types.
  const all = [...reachable([...contract.schemas, ...model.types.flatMap(({ schemas }) => schemas)], subschemas)];
  const holds = createOracle(contract, all);
  return {
    random,
    holds,
    maxBytes: model.maxBytes,
    fewestBytes: measureSmallest(all, BYTES),
    leastEffort: measureSmallest(all, EFFORT),
    heightOf: measureHeights(all),
    precedents: findPrecedents(contract, model, holds),
    unknownBranches: findUnknownBranches(model),
  };
}

function findUnknownBranches({ types }: Model): Map<Schema, Schema> {
  const branches = new Map<Schema, Schema>();
  for (const { definition } of types) {
    const shape = definition.kind === "union" ? definition.variants.find(({ unknown }) => unknown)?.shape : undefined;
    if (shape?.kind !== "ref") continue;
    const owner = gather(shape.type.schemas).find(({ open, anyOf, oneOf }) => open && (anyOf ?? oneOf));
    if (owner) branches.set(owner, shape.type.schemas.at(-1)!);
  }
  return branches;
}
