import type { Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Holds } from "./oracle.js";
import type { Random } from "./random.js";

/** Where in a document a value goes. */
export interface Spot {
  /** The nearest key above it. */
  name: string;
  depth: number;
}

/** Builds the values of one document. */
export interface Builder {
  random: Random;
  holds: Holds;
  /** The version that the document declares, and whether its top level has to. */
  envelope?: { versionField: string; version: string; required: boolean };
  /** Whether the document has room for something that it could do without. */
  hasRoom(spot: Spot): boolean;
  /** A value that satisfies all the schemas, if one is found. */
  value(schemas: Schema[], spot: Spot): Json | undefined;
}
