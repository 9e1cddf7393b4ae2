import { countsOf } from "../../load/maps.js";
import type { EnumType, Field, Model, NamedType, Shape, UnionType } from "../../model/model.js";
import { structureOf, withoutNull } from "../../model/references.js";
import { accessorLines } from "./accessors.js";
import { constructorOf } from "./constructors.js";
import { MASK, maskedDebug } from "./debug.js";
import { fieldName } from "./names.js";
import {
  definitionOf,
  holding,
  isBoxed,
  isCopy,
  OUTSIDE,
  plainTypeOf,
  scalarOf,
  storedFields,
  typeOf,
  UNALIASED,
  valueOf,
} from "./shapes.js";
import { block, identifier, type Lines, listed, stringLiteral, textTable } from "./syntax.js";
import type { Traits } from "./traits.js";

/** For each type, what makes it pleasant to build and read. The macros are the runtime's. */
export function methodBlocks({ types }: Model, traits: Traits): Lines[] {
  return types
    .filter(({ definition }) => definition.kind !== "alias")
    .map((type) => [...ownLines(type), ...traits.ownDefault(type), ...debugOf(type)])
    .filter((lines) => lines.length > 0);
}

function ownLines(type: NamedType): Lines {
  const { definition } = type;
  switch (definition.kind) {
    case "record":
      return [...constructorOf(type, definition), ...inherent(type, storedFields(definition).flatMap(orDefault))];
    case "union":
      return [...unionConversions(type, definition), ...accessorLines(type, definition)];
    case "enum":
      return enumLines(type, definition);
    case "wrapper":
      return wrapperLines(type, definition.shape);
    case "tuple":
    case "alias":
      return [];
  }
}

function debugOf(type: NamedType): Lines {
  const body = maskedDebug(type);
  if (body === undefined) return [];
  const signature = "fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result";
  return block(`impl fmt::Debug for ${OUTSIDE.own(type)}`, block(signature, body));
}

function inherent(type: NamedType, methods: Lines): Lines {
  return methods.length === 0 ? [] : block(`impl ${OUTSIDE.own(type)}`, methods);
}

function method(description: string, signature: string, body: string): Lines {
  return [`/// ${description}`, `pub fn ${signature} { ${body} }`];
}

function from({ name }: NamedType, source: string, value: string): string {
  return `from!(${name}, |value: ${source}| ${value});`;
}

/** Nothing that is sensitive can be displayed. */
function display({ name, holdsSensitive }: NamedType, value: string): Lines {
  return holdsSensitive ? [] : [`display!(${name}, |self| ${value});`];
}

function orDefault(field: Field): Lines {
  const { shape, initial } = field;
  if (field.required || initial === undefined) return [];
  const stored = `self.${fieldName(field)}`;
  const name = field.words.join("_");
  const accessor = (result: string, body: string): Lines =>
    method(`\`${name}\`, or its default when it is left out.`, `${name}_or_default(&self) -> ${result}`, body);
  if (shape.kind === "string" && shape.heldAs === undefined)
    return accessor("&str", `${stored}.as_deref().unwrap_or(${stringLiteral(String(initial.value))})`);

  const inner = withoutNull(shape);
  const owned = (inner.kind === "ref" ? isCopy(inner.type) : inner.kind !== "string") ? stored : `${stored}.clone()`;
  const fallback = valueOf(inner, initial.value);
  if (shape.kind === "nullable") return accessor(typeOf(shape, OUTSIDE), `${owned}.or_if_absent(${fallback})`);
  const unwrapping = fallback.includes(".to_owned()") ? `unwrap_or_else(|| ${fallback})` : `unwrap_or(${fallback})`;
  return accessor(typeOf(shape, OUTSIDE), `${owned}.${unwrapping}`);
}

/** A type that converts to a shape, and the shape's value for a `value` of that type. */
type Source = [type: string, value: string];

/** What users would hand over for a shape. They need not box it, or wrap a secret. */
function sourcesOf(shape: Shape): Source[] {
  const plain: Source[] =
    shape.kind === "ref" && shape.mapped === undefined
      ? [[UNALIASED.own(shape.type), isBoxed(shape) ? "Box::new(value)" : "value"]]
      : [[plainTypeOf(shape, UNALIASED), "value"]];
  if (shape.kind === "string" && shape.mapped === undefined) plain.push(["&str", "value.to_owned()"]);
  if (shape.heldAs === undefined) return plain;
  const converted = plain.map(([type, value]): Source => [type, holding(shape, value)]);
  return [[typeOf(shape, UNALIASED), "value"], ...converted];
}

/** A conversion from each type that only one variant holds. */
function unionConversions(type: NamedType, { variants }: UnionType): Lines {
  const sources = variants.flatMap(({ name, shape }) =>
    shape.kind === "null"
      ? []
      : sourcesOf(shape).map(([source, value]): Source => [source, `Self::${identifier(name)}(${value})`]),
  );
  const holders = countsOf([OUTSIDE.own(type), ...sources.map(([source]) => source)]);
  return sources.filter(([source]) => holders.get(source) === 1).map(([source, value]) => from(type, source, value));
}

function enumLines(type: NamedType, { base, members, open }: EnumType): Lines {
  const isText = base === "string";
  const { view, text } = textTable(isText ? members.length : 0);
  const table = members.map(({ name, value }) => `${identifier(name)} = ${isText ? text(String(value)) : value}`);
  return [
    ...listed(`${isText ? "text" : "integer"}_enum!(${type.name}${view} { `, open ? [...table, ".."] : table, " });"),
    ...display(type, isText ? "self.as_str()" : "&self.value()"),
  ];
}

/** If a value of the shape is a secret: the type that it reveals, and how, from `held`. */
function revealing(shape: Shape, held: string): { type: string; value: string } | undefined {
  if (shape.heldAs?.kind === "secret") {
    const plain = isBoxed(shape) ? OUTSIDE.own(shape.type) : plainTypeOf(shape, OUTSIDE);
    return { type: `&${plain}`, value: `${held}.reveal()` };
  }
  if (shape.kind === "nullable") {
    const inner = revealing(shape.inner, `${held}.as_ref()?`);
    return inner?.type.startsWith("&") ? { type: `Option<${inner.type}>`, value: `Some(${inner.value})` } : inner;
  }
  const definition = definitionOf(shape);
  return definition?.kind === "wrapper" ? revealing(definition.shape, `${held}.0`) : undefined;
}

function wrapperLines(type: NamedType, shape: Shape): Lines {
  const sources = new Map<string, string>([[typeOf(shape, UNALIASED), "value"], ...sourcesOf(shape)]);
  const isText = scalarOf(type) === "string";
  if (isText) sources.set("&str", "value.into()").set("String", sources.get("String") ?? "value.into()");
  const lines = [...sources].map(([source, value]) => from(type, source, `Self(${value})`));

  const secret = revealing(shape, "self.0");
  if (secret !== undefined) {
    const reveal = method("The secret itself.", `reveal(&self) -> ${secret.type}`, secret.value);
    return [...lines, ...inherent(type, reveal), `display!(${type.name}, |self| "${MASK}");`];
  }
  if (isText) lines.push(...inherent(type, method("The text.", "as_str(&self) -> &str", "self.0.as_str()")));
  if (scalarOf(type) !== undefined) lines.push(...display(type, "&self.0"));
  // Through `Deref`, `to_string()` would print a private scalar. A `Display` that masks it would lose data in silence.
  const isComposite = shape.mapped === undefined && /record|union|tuple|list|map/.test(structureOf(shape).kind);
  const isSensitive = type.sensitive || (shape.mapped !== undefined && type.holdsSensitive);
  const wouldShow = isSensitive && shape.kind !== "nullable" && !isComposite;
  return type.opaque || wouldShow ? lines : [...lines, `deref_to!(${type.name}, ${typeOf(shape, OUTSIDE)});`];
}
