import type { Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Holds } from "./oracle.js";
import type { Random } from "./random.js";

/** No document takes more values than this to build, failed ones included. */
export const MAX_STEPS = 200_000;

/** Where in a document a value goes. */
export interface Spot {
  /** The nearest key above it. */
  name: string;
  depth: number;
  /** How many different values are needed here, in a list of unique items. */
  variety?: number;
}

/** Builds the values of one document. */
export interface Builder {
  random: Random;
  holds: Holds;
  /** The version that the document declares, whether its top level has to, and whether it is past the current one. */
  envelope?: { versionField: string; version: string; required: boolean; isFuture: boolean };
  /** Whether the document has room for something that it could do without. */
  hasRoom(spot: Spot): boolean;
  /** A value that satisfies all the schemas, if one is found. */
  value(schemas: Schema[], spot: Spot): Json | undefined;
}
