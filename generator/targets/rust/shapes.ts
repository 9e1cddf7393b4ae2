import { rangeOfFormat } from "../../checks/keywords/numbers.js";
import type { Scalar } from "../../load/json.js";
import type { Conversion, Field, IntegerWidth, NamedType, RecordType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { mappedType } from "./mappings.js";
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

/** For a file that declares these names: how it spells types, and what it imports for that. */
export function scopeHiding(
  hidden: Set<string>,
  own: Scope["own"],
  hasSecrets: boolean,
): { scope: Scope; imports: string[] } {
  const scope: Scope = { library: (name) => (hidden.has(name) ? LIBRARY_PATHS[name] : name), own };
  const imports = (["BTreeMap", "Value"] as const)
    .filter((name) => !hidden.has(name))
    .map((name) => LIBRARY_PATHS[name]);
  if (hasSecrets) imports.push(`super::runtime::secret::${secretImport(hidden)}`);
  return { scope, imports };
}

/** The runtime's wrapper goes by its second name where the first is taken. */
export function secretImport(taken: Set<string>): string {
  return taken.has("Secret") ? `Secret as ${LIBRARY_PATHS.Secret}` : "Secret";
}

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

/** The type before `heldAs`. */
export function plainTypeOf(shape: Shape, scope: Scope): string {
  if (shape.mapped !== undefined) return mappedType(shape.mapped).replace(/^Vec</, `${scope.library("Vec")}<`);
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

/** The user's own type stands for itself, however large the contract's is. */
export function isBoxed(shape: Shape): shape is Shape & { kind: "ref"; boxed: true } {
  return shape.kind === "ref" && shape.boxed && shape.mapped === undefined;
}

/** The fields that the struct has. */
export function storedFields({ fields }: RecordType): Field[] {
  return fields.filter(({ fixed }) => fixed === undefined);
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
  if (shape.mapped !== undefined) return undefined;
  if (shape.kind === "ref") return shape.boxed ? undefined : scalarOf(shape.type);
  const { kind } = shape;
  return kind === "string" || kind === "integer" || kind === "boolean" || kind === "number" ? kind : undefined;
}

export function isCopy(type: NamedType): boolean {
  const scalar = scalarOf(type);
  return scalar !== undefined && scalar !== "string" && scalar !== "open string";
}

/** An expression for the `default` that the schema gives an enum or a named scalar, if it fits. */
export function typeDefault(type: NamedType): string | undefined {
  const { definition, notes } = type;
  const value = notes.default;
  if (typeof value === "object" || typeof value === "bigint" || value === undefined) return undefined;
  const fits =
    definition.kind === "enum"
      ? definition.members.some((member) => member.value === value)
      : definition.kind === "wrapper" && holdsScalar(definition.shape, value);
  return fits ? valueOf({ kind: "ref", type, boxed: false }, value) : undefined;
}

function holdsScalar(shape: Shape, value: string | number | boolean): boolean {
  if (shape.kind !== "integer") return shape.mapped === undefined && shape.kind === typeof value;
  const range = rangeOfFormat(shape.width);
  const isWhole = typeof value === "number" && Number.isSafeInteger(value);
  return isWhole && (range === undefined || (value >= range.min && value <= range.max));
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
