import type { Conjunction } from "../checks/conjunction.js";
import type { Limits } from "../checks/limits.js";
import type { Matcher } from "../checks/patterns/matcher.js";
import type { Check, Contestant, Entry, Plan, Stage, Test } from "../checks/plan.js";
import type { Doubt } from "../checks/planning.js";
import type { Place } from "../load/fault.js";
import type { Json, Scalar } from "../load/json.js";
import type { Deprecation, Lifecycle, Schema } from "../load/schema.js";

/** Everything that a target prints: named shapes, and the plan that they point into. */
export interface Model {
  /** The contract's name. */
  name: string;
  /** In name order. */
  types: NamedType[];
  /** The envelope's root, else the only one of `roots`, else the root of the only schema file that has one. */
  root?: NamedType;
  plan: Plan;
  maxBytes: number;
  limits: Limits;
  /** Those of `contract.json`, `CURRENT_SCHEMA_VERSION` if there is a version, and `CONTRACT_FINGERPRINT`. */
  constants: Constant[];
  /** Present if there is a version. `isCompatible(version)` is this match. */
  compatible?: Matcher;
  envelope?: Envelope;
  /** Whether an expression uses `canonical` or `sha256`. Then programs get both, to make the hashes that it checks. */
  hashes: boolean;
  /** For `lint`. */
  doubts: Doubt[];
}

export interface Constant {
  /** As written, such as `DEFAULT_PAGE_SIZE`: an ASCII identifier that starts with a letter. */
  name: string;
  value: Json;
  description?: string;
}

export interface Envelope {
  root: NamedType;
  tag: string;
  versionField: string;
  /** If a message can hold anything sensitive: the only top-level keys that `peekEnvelope` may give. */
  peekable?: string[];
  /**
   * `migrate(bytes)`: read the JSON; run `gates`; run and apply each of `rewrites` in turn (an issue there is a
   * `validation_error`); then parse the result as `root`.
   */
  migration: { gates: Stage[]; rewrites: Check[] };
}

export interface NamedType {
  /** An identifier that starts with a capital, in any script, unique in the model, and none of `RESERVED_TYPE_NAMES`. */
  name: string;
  /** Whether the author declared it. The others are named after their place. */
  declared: boolean;
  /** For the commands that work on schemas: a value of this type satisfies all of these. Code targets don't read them. */
  schemas: Schema[];
  /** The name of the nearest declared type that it includes. Its own definition is complete without that. */
  base?: string;
  /** The name that it would have had, if a clash took that away. */
  wanted?: string;
  /** The file that it is written in, relative to the contract, with forward slashes. */
  source: string;
  notes: Notes;
  definition: Definition;
  entry: Entry;
  /** It is the envelope's root or one of its branches, so a document of it must state its tag and a supported version. */
  message?: true;
  opaque: boolean;
  /** The whole value is masked in debug and log output. What is secret is also held in a wrapper: see `Shape`. */
  sensitive: boolean;
  /** It is sensitive, or something inside it can be. */
  holdsSensitive: boolean;
  /** Present if the contract has anything sensitive. `redactT`: check the value, then apply this rewrite. */
  redact?: Check;
  transition?: Transition;
}

/** For doc comments and the docs. All of it is the author's text. */
export interface Notes {
  description?: string;
  since?: string;
  deprecated?: Deprecation;
  default?: Json;
  examples?: Json[];
}

export type Definition = RecordType | UnionType | EnumType | TupleType | WrapperType | AliasType;

export interface RecordType {
  kind: "record";
  /** In the author's order, inherited ones first. */
  fields: Field[];
  /** The shape of undeclared keys; absent when there can be none. */
  extra?: Shape;
  /** The undeclared keys are masked in debug and log output, names and all. */
  sensitiveExtra?: true;
}

export interface Field {
  key: string;
  /** Lower-case words, the first starting with a letter, which in many scripts has no capital. Unique in the record however they are joined or cased, and never just `extra`. */
  words: string[];
  /** Optional and `nullable` together make three states. */
  shape: Shape;
  required: boolean;
  /** Required, with one possible value. Rust and Go leave it out of the struct, and write it when encoding. */
  fixed?: { value: Scalar };
  /**
   * What a constructor fills in, and what an optional field's accessor falls back to: the `default`, or the current
   * version. It fits the shape, which is a scalar or an enum, perhaps nullable or behind wrappers and aliases.
   */
  initial?: { value: Exclude<Scalar, null> };
  /** Masked in debug and log output, though its shape may be a plain one. */
  sensitive: boolean;
  notes: Notes;
  /** As in `NamedType`. */
  schemas: Schema[];
}

export interface UnionType {
  kind: "union";
  /** With a tag, every value is an object that has this key, and the variants have `tags`. The last takes any other. */
  tag?: string;
  variants: Variant[];
  /** Present unless there is a tag. */
  choice?: Choice;
}

/** Which variant holds a value that is valid for its union. */
export interface Choice {
  /** The first whose test holds. */
  claims: { variant: Variant; test: Test }[];
  /** Failing that, the winner of this contest, which has no contestants or at least two. */
  contest: (Contestant & { variant: Variant })[];
  /** Failing that, this one. */
  otherwise: Variant;
}

export interface Variant {
  /** PascalCase, unique in the union whatever the letter case. */
  name: string;
  /** What it holds. Two variants may have the same shape, also under two names. `nullable` only if it is `keyed`. */
  shape: Shape;
  /** Present where its JSON is more than that of its shape. */
  form?: VariantForm;
  tags?: Scalar[];
  /** The last variant of an open union: a record whose tag is none of the others'. */
  unknown: boolean;
  notes: Notes;
  /** As in `NamedType`. */
  schemas: Schema[];
  /** The same, with the branches that it takes. */
  conjunction: Conjunction;
}

/** `whole` is the shape of all the JSON, for commands that work on values. It may be a type that no target prints. */
export type VariantForm = { whole: Shape } & (
  | /** The JSON of its shape, an open record, with one more member. The record neither declares that key nor keeps it. */
    { kind: "marked"; key: string; value: Scalar }
    /** An object of one member, which holds the JSON of its shape. */
  | { kind: "keyed"; key: string }
  /** Just this string. It holds nothing, and its shape is `null`. */
  | { kind: "constant"; value: string }
);

export interface EnumType {
  kind: "enum";
  /** Integers are in the safe range. */
  base: "string" | "integer";
  members: EnumMember[];
  /** It also holds any other value of its base. No member of an open enum is named `Unknown`. */
  open: boolean;
}

export interface EnumMember {
  /** PascalCase, unique in the enum whatever the letter case. */
  name: string;
  value: string | number;
  notes: Notes;
}

export interface TupleType {
  kind: "tuple";
  /** The required ones come first. In a hand-built value, a gap before a later item is not JSON. */
  items: { shape: Shape; required: boolean; notes: Notes }[];
  /** The shape of further items; absent when there can be none. */
  rest?: Shape;
}

/** A named scalar, list, map, nullable or `any`, or a named type with further checks. */
export interface WrapperType {
  kind: "wrapper";
  shape: Shape;
}

/** Another name for a type that is not itself an alias, with the same entry. The author's, or that of an equal inline type. */
export interface AliasType {
  kind: "alias";
  type: NamedType;
}

/** `safe` is ±(2^53-1). `wide` is -2^63 to 2^64-1, which neither 64-bit type holds. */
export type IntegerWidth = "safe" | "wide" | `${"" | "u"}int${8 | 16 | 32 | 64}`;

/**
 * A type that is wide enough for every valid value. The plan, not the shape, decides what is valid. With `heldAs`, code
 * holds the value as another type: it decodes the shape's value into that, and encodes it back for checking and writing.
 */
export type Shape = JsonShape & { heldAs?: Conversion; mapped?: Mapping };

/**
 * An entry of the output's `types`: the user's type stands in for this shape, inside any `heldAs`. Only on a string with a
 * format, and on a `ref`. The target gives `type`, `decode` and `encode` their meaning.
 */
export interface Mapping {
  /** The format, or the name of the contract's type. */
  from: string;
  type: string;
  /** Two functions of the user's, between the value that the shape would hold and `type`. Both or neither. */
  decode?: string;
  encode?: string;
  /** Where `contract.json` says so, for a fault. */
  place: Place;
}

/** `secret`: a wrapper around the shape's own type, which masks itself however it is printed. Never on a `nullable`. */
export type Conversion = { kind: "secret" };

export type JsonShape =
  /** `free`: the schema allows anything. `fallback`: no type describes it. `impossible`: no value is valid. */
  | { kind: "any"; why: "free" | "fallback" | "impossible" }
  | { kind: "null" }
  /** `literals`, on the scalars: the only valid values, for a language that has literal types. */
  | { kind: "boolean"; literals?: boolean[] }
  /** `exact`: a valid value may lie beyond ±(2^53-1). */
  | { kind: "integer"; width: IntegerWidth; exact: boolean; literals?: number[] }
  /** `decimal`: text that it would round is refused. */
  | { kind: "number"; decimal?: true; literals?: number[] }
  | { kind: "string"; format?: string; literals?: string[] }
  | { kind: "list"; item: Shape }
  /** `key`, if present, is a closed string enum that holds every valid key. */
  | { kind: "map"; value: Shape; key?: NamedType }
  /** `inner` is not `nullable`, `null` or `any` itself, though a named type may be. */
  | { kind: "nullable"; inner: Shape }
  /** `boxed`: held by value in a cycle of types, or very large, so it needs a pointer. */
  | { kind: "ref"; type: NamedType; boxed: boolean };

/**
 * `transitionT(value, to, context)`: check the value, then the context (its issues have paths of its own); run `refuse` on
 * the value, reporting (an issue is `transition_refused`); run and apply `effects` (likewise); parse the result as `T`.
 */
export interface Transition {
  /** The shape of `to`: that of the state field, a string or a named type. */
  state: Shape;
  /** Without it, the function has no such parameter. */
  context?: NamedType;
  refuse: Check;
  effects: Check;
  /** For the docs. */
  lifecycle: Lifecycle;
}
