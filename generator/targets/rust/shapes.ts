import type { Scalar } from "../../load/json.js";
import type { Definition, Field, IntegerWidth, NamedType, RecordType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { mappedType } from "./mappings.js";
import { floatLiteral, identifier, stringLiteral } from "./syntax.js";

/** The library's types that a schema's own names can hide, with the paths that still reach them. */
const LIBRARY_PATHS = {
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
 * From the shape's plain value to what holds it. Only a secret is wrapped. `Secret` has a `Codec` in the runtime, so the codecs
 * of its holders are printed as if it weren't there.
 */
export function holding({ heldAs }: Shape, plain: string): string {
  return heldAs === undefined ? plain : `Secret::new(${plain})`;
}

export function typeOf(shape: Shape, scope: Scope): string {
  const plain = plainTypeOf(shape, scope);
  return shape.heldAs === undefined ? plain : `${scope.library("Secret")}<${plain}>`;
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

/** Of the type that the shape refers to, unless the user's stands in for that. */
export function definitionOf(shape: Shape): Definition | undefined {
  return shape.kind === "ref" && shape.mapped === undefined ? withoutAlias(shape.type).definition : undefined;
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
export function presenceOf({ shape, required }: Slot): "required" | "optional" | "maybe" {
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

/** Through its wrappers and aliases too. */
export function isNullable(shape: Shape): boolean {
  if (shape.kind !== "ref") return shape.kind === "nullable";
  const { definition } = withoutAlias(shape.type);
  return definition.kind === "wrapper" && isNullable(definition.shape);
}

/** An expression of the shape's type, for a file outside `types.rs`. The value has to fit the shape. */
export function valueOf(shape: Shape, value: Scalar): string {
  return holding(shape, plainValueOf(shape, value));
}

function plainValueOf(shape: Shape, value: Scalar): string {
  if (shape.kind === "nullable") return value === null ? "None" : `Some(${valueOf(shape.inner, value)})`;
  if (shape.kind === "number") return floatLiteral(Number(value));
  if (shape.kind !== "ref") return typeof value === "string" ? `${stringLiteral(value)}.to_owned()` : String(value);
  const type = withoutAlias(shape.type);
  const { definition } = type;
  if (definition.kind === "wrapper") return `${OUTSIDE.own(type)}(${valueOf(definition.shape, value)})`;
  if (definition.kind !== "enum") throw new Error(`${type.name} is not a scalar, so it has no initial value`);
  return `${OUTSIDE.own(type)}::${identifier(definition.members.find((member) => member.value === value)!.name)}`;
}
