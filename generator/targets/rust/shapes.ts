import type { Scalar } from "../../load/json.js";
import type { Conversion, IntegerWidth, NamedType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { floatLiteral, identifier, stringLiteral } from "./syntax.js";

/** The library's types that a schema's own names can hide, with the paths that still reach them. */
export const LIBRARY_PATHS = {
  Box: "std::boxed::Box",
  BTreeMap: "std::collections::BTreeMap",
  Option: "std::option::Option",
  Secret: "ContractSecret",
  String: "std::string::String",
  Value: "serde_json::Value",
  Vec: "std::vec::Vec",
};

/** How one file spells names. */
export interface Scope {
  library(name: keyof typeof LIBRARY_PATHS): string;
  own(type: NamedType): string;
}

/** Outside `types.rs`, the schema's names stay behind `types::`, where they hide nothing. */
export const OUTSIDE: Scope = { library: (name) => name, own: ({ name }) => `types::${name}` };

/** Spells a type alike under any of its aliases. */
export const UNALIASED: Scope = { ...OUTSIDE, own: (type) => OUTSIDE.own(withoutAlias(type)) };

/**
 * How each conversion is spelt. The type that it gives has a `Codec` in the runtime, which decodes and encodes it, so the
 * codecs of its holders are printed as if it weren't there.
 */
interface Holding {
  /** From the type of the shape's own value. */
  type(plain: string, scope: Scope): string;
  /** From an expression of that type. */
  decode(plain: string): string;
  /** To a reference to that type. */
  encode(held: string): string;
}

const HOLDINGS: Record<Conversion["kind"], Holding> = {
  secret: {
    type: (plain, scope) => `${scope.library("Secret")}<${plain}>`,
    decode: (plain) => `Secret::new(${plain})`,
    encode: (held) => `${held}.reveal()`,
  },
};

const AS_IT_IS: Holding = { type: (plain) => plain, decode: (plain) => plain, encode: (held) => held };

export function holdingOf({ heldAs }: Shape): Holding {
  return heldAs === undefined ? AS_IT_IS : HOLDINGS[heldAs.kind];
}

export function typeOf(shape: Shape, scope: Scope): string {
  return holdingOf(shape).type(plainTypeOf(shape, scope), scope);
}

/** The type before its conversion. */
export function plainTypeOf(shape: Shape, scope: Scope): string {
  switch (shape.kind) {
    case "any":
      return scope.library("Value");
    case "null":
      return "()";
    case "boolean":
      return "bool";
    case "integer":
      return integerType(shape.width);
    case "number":
      return "f64";
    case "string":
      return scope.library("String");
    case "list":
      return `${scope.library("Vec")}<${typeOf(shape.item, scope)}>`;
    case "map": {
      const key = shape.key === undefined ? scope.library("String") : scope.own(shape.key);
      return `${scope.library("BTreeMap")}<${key}, ${typeOf(shape.value, scope)}>`;
    }
    case "nullable":
      return `${scope.library("Option")}<${typeOf(shape.inner, scope)}>`;
    case "ref":
      return shape.boxed ? `${scope.library("Box")}<${scope.own(shape.type)}>` : scope.own(shape.type);
  }
}

function integerType(width: IntegerWidth): string {
  if (width === "safe") return "i64";
  return width === "wide" ? "i128" : width.replace("uint", "u").replace("int", "i");
}

/** A field of a record, or a position of a tuple. */
export interface Slot {
  shape: Shape;
  required: boolean;
}

/** Also the name of the runtime's methods that read and write such a slot. */
export type Presence = "required" | "optional" | "maybe";

export function presenceOf({ shape, required }: Slot): Presence {
  if (required) return "required";
  return shape.kind === "nullable" ? "maybe" : "optional";
}

export function slotType({ shape, required }: Slot, scope: Scope): string {
  if (required) return typeOf(shape, scope);
  if (shape.kind === "nullable") return `Maybe<${typeOf(shape.inner, scope)}>`;
  return `${scope.library("Option")}<${typeOf(shape, scope)}>`;
}

/** What a type is under its wrappers and aliases, if that is a single scalar. */
export function scalarOf(
  type: NamedType,
): "string" | "integer" | "boolean" | "number" | "enum" | "open string" | undefined {
  const { definition } = withoutAlias(type);
  if (definition.kind === "enum") return definition.open && definition.base === "string" ? "open string" : "enum";
  if (definition.kind !== "wrapper") return undefined;
  const { shape } = definition;
  if (shape.kind === "ref") return shape.boxed ? undefined : scalarOf(shape.type);
  const { kind } = shape;
  return kind === "string" || kind === "integer" || kind === "boolean" || kind === "number" ? kind : undefined;
}

export function isCopy(type: NamedType): boolean {
  const scalar = scalarOf(type);
  return scalar !== undefined && scalar !== "string" && scalar !== "open string";
}

/** An expression of the shape's type, for a file outside `types.rs`. */
export function valueOf(shape: Shape, value: Exclude<Scalar, null>): string {
  return holdingOf(shape).decode(plainValueOf(shape, value));
}

function plainValueOf(shape: Shape, value: Exclude<Scalar, null>): string {
  if (shape.kind === "nullable") return `Some(${valueOf(shape.inner, value)})`;
  if (shape.kind === "number") return floatLiteral(Number(value));
  if (shape.kind !== "ref") return typeof value === "string" ? `${stringLiteral(value)}.to_owned()` : String(value);
  const type = withoutAlias(shape.type);
  const { definition } = type;
  if (definition.kind === "wrapper") return `${OUTSIDE.own(type)}(${valueOf(definition.shape, value)})`;
  if (definition.kind !== "enum") throw new Error(`${type.name} is not a scalar, so it has no initial value`);
  const member = definition.members.find((candidate) => candidate.value === value);
  const variant = member === undefined ? `Unknown(${valueOf({ kind: "string" }, value)})` : identifier(member.name);
  return `${OUTSIDE.own(type)}::${variant}`;
}
