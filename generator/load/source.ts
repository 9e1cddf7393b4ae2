import type { Json, JsonPath } from "./json.js";

/** A hand-written file, parsed. */
export interface SourceFile {
  /** Absolute. */
  path: string;
  text: string;
  value: Json;
  /** Where the value at `path`, or its key, starts in `text`; for a path that isn't there, its nearest ancestor. */
  offsetOf(path: JsonPath, key: boolean): number;
}
