import type { Dialect } from "../dialect.js";
import type { Fault, Place } from "../fault.js";

/** What a front end finds in an API description: where its schemas are, and what they are used for. */
export interface Description {
  dialect: Dialect;
  /** The schemas that have a name, whether or not anything uses them. One that is empty or skipped has no place. */
  named: { name: string; place?: Place }[];
  operations: Operation<Place>[];
  /** The messages that are defined, whether or not an operation uses them. */
  spare?: Body<Place>[];
  /** The payloads that aren't JSON Schema. */
  skipped: Fault[];
}

/** An operation of an HTTP API, or what is done on a channel. A body's schema is first known by its place. */
export interface Operation<BodySchema> {
  /** As a reader knows it: `GET /pets/{id}`, or `send lights/dim`. */
  label: string;
  /** The same in two editions of a description, even if a path's parameter has been renamed. */
  key: string;
  place: Place;
  bodies: Body<BodySchema>[];
  /** Over HTTP: the media types of the `request` and of each `response 200`, JSON or not, and whether a request needs a body. */
  http?: { media: Map<string, string[]>; needsBody: boolean };
}

export interface Body<BodySchema> {
  /** Unique in its operation: `request`, `response 200` or `message hello`, with any media type other than JSON's own. */
  role: string;
  /** The words of its type's name. */
  name: string;
  /** Whether the API takes it or gives it. A channel that no operation uses doesn't say. */
  direction?: "input" | "output";
  /** Whether `readOnly` and `writeOnly` apply. */
  isHttp: boolean;
  schema: BodySchema;
  examples: Place[];
}
