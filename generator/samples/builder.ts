import type { Json } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { Effort } from "./effort.js";
import type { Survey } from "./survey.js";

/** Where in a document a value goes. */
export interface Spot {
  /** The nearest key above it. */
  name: string;
  depth: number;
  /** How many different values are needed here, in a list of unique items. */
  variety?: number;
}

/** Builds the values of one document. */
export interface Builder extends Pick<Survey, "random" | "holds" | "regexOf"> {
  effort: Effort;
  /** The version that the document declares, whether its top level has to, and whether it is past the current one. */
  envelope?: { versionField: string; version: string; required: boolean; isFuture: boolean };
  /** Whether the document has room for something that it could do without. */
  hasRoom(spot: Spot): boolean;
  /** Whether `count` values of the schemas may fit in a message, and in the effort that is left. */
  canAfford(schemas: Schema[], count: number): boolean;
  /** A value that satisfies all the schemas, if one is found. */
  value(schemas: Schema[], spot: Spot): Json | undefined;
}
