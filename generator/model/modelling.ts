import type { Conjunction } from "../checks/conjunction.js";
import type { Planner } from "../checks/planning.js";
import type { Schema } from "../load/schema.js";
import type { Form } from "./catalogue.js";
import type { NamedType, Shape, Variant } from "./model.js";

/** What the parts of the model's builder need from each other. */
export interface Modeller {
  planner: Planner;
  /** What each variant of a union without a tag stands for. How to choose among them waits until every type is defined. */
  untagged: Map<Variant, Alternative>;
  /** `names` are for the type inside a nullable. */
  formOf(conjunction: Conjunction, names: string[]): Form;
  /** `masked` are schemas whose `x-sensitive` something around the value already takes care of. `name` is for a value that is written in no one place. */
  shapeOf(conjunction: Conjunction, masked?: Schema[], name?: string): Shape;
  /** The shape of one alternative. If it needs a type of its own, that may be called one of `names`. */
  shapeOfAlternative(alternative: Alternative, names: string[], masked: Schema[]): Shape;
  /** The declared type that has all the structure of a conjunction, if there is one. */
  declaredFor(conjunction: Conjunction, masked?: Schema[]): NamedType | undefined;
}

/** One of the alternatives that a conjunction comes apart into. It is a declared type, or of one JSON type, or free. */
export interface Alternative {
  conjunction: Conjunction;
  /** The branches that lead to it. */
  branches: Schema[];
  /** What it may be called among its siblings, best first. */
  labels: string[];
  /** The best label of each of `branches`. */
  outer: string[];
  declared?: NamedType;
  /** It is a union itself, whose alternatives share one tag of the union around it. */
  nested?: true;
  /** It takes whatever its siblings don't. */
  rest?: "free" | "unknown";
}
