import { flatMap } from "../../load/lists.js";
import type { EnumType, Field, Model, NamedType, RecordType, Shape, UnionType } from "../../model/model.js";
import { structureOf, withoutAlias } from "../../model/references.js";
import { fieldName } from "./names.js";
import { holdingOf, isCopy, OUTSIDE, plainTypeOf, presenceOf, scalarOf, typeOf, UNALIASED, valueOf } from "./shapes.js";
import { block, identifier, type Lines, listed, stringLiteral, textMatch } from "./syntax.js";
import { isMasked, storedFields } from "./types.js";

const MASK = "[redacted]";
const FORMAT = "fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result";

/** The `impl` blocks that make the types pleasant to build and read. */
export function methodBlocks(model: Model, derives: string[]): string[] {
  return flatMap(model.types, (type) => blocksOf(type, derives)).map((lines) => lines.join("\n"));
}

function blocksOf(type: NamedType, derives: string[]): Lines[] {
  const { definition } = type;
  const debug = isMasked(type) ? [implement("fmt::Debug", type, FORMAT, maskedDebug(type))] : [];
  switch (definition.kind) {
    case "record":
      return [...recordBlocks(type, definition, derives), ...debug];
    case "union":
      return [...unionBlocks(type, definition), ...debug];
    case "enum":
      return [...enumBlocks(type, definition), ...debug];
    case "wrapper":
      return [...wrapperBlocks(type, definition.shape), ...debug];
    case "tuple":
      return debug;
    case "alias":
      return [];
  }
}

function implement(trait: string, type: NamedType, signature: string, body: Lines): Lines {
  const method = body.length === 1 ? [`${signature} { ${body[0]} }`] : block(signature, body);
  return block(`impl ${trait} for ${OUTSIDE.own(type)}`, method);
}

function inherent(type: NamedType, methods: Lines[]): Lines {
  return block(
    `impl ${OUTSIDE.own(type)}`,
    flatMap(methods, (method, index) => (index === 0 ? method : ["", ...method])),
  );
}

function from(source: string, type: NamedType, value: string): Lines {
  return implement(`From<${source}>`, type, `fn from(value: ${source}) -> Self`, [value]);
}

/** Nothing that is sensitive can be displayed. */
function display(type: NamedType, value: string): Lines[] {
  return type.holdsSensitive ? [] : [implement("fmt::Display", type, FORMAT, [`fmt::Display::fmt(${value}, f)`])];
}

function maskedDebug({ name, sensitive, definition }: NamedType): Lines {
  if (sensitive || definition.kind !== "record") return [`f.write_str("${name}(${MASK})")`];
  const shown = (label: string, member: string, masked: boolean): string =>
    `    .field("${label}", &${masked ? `format_args!("${MASK}")` : `self.${member}`})`;
  const fields = storedFields(definition).map((field) =>
    shown(field.words.join("_"), fieldName(field), field.sensitive),
  );
  const extra = definition.extra === undefined ? [] : [shown("extra", "extra", definition.sensitiveExtra === true)];
  return [`f.debug_struct("${name}")`, ...fields, ...extra, "    .finish()"];
}

function recordBlocks(type: NamedType, record: RecordType, derives: string[]): Lines[] {
  const fields = storedFields(record);
  const parameters = fields
    .filter(({ required, initial }) => required && initial === undefined)
    .map((field) => `${fieldName(field)}: ${parameterType(field.shape)}`);
  const initialisers = [...fields.map(initialiser), ...(record.extra === undefined ? [] : ["extra: Extra::new()"])];
  const signature = listed("pub fn new(", parameters, ") -> Self");
  const constructor = [
    "/// From its required fields. Any other field gets its default, or is left out.",
    ...signature.slice(0, -1),
    ...block(signature.at(-1)!, initialisers.length === 0 ? ["Self {}"] : listed("Self { ", initialisers, " }")),
  ];
  const methods = inherent(type, [constructor, ...flatMap(fields, accessor)]);
  if (parameters.length > 0 || derives.includes("Default")) return [methods];
  return [methods, implement("Default", type, "fn default() -> Self", ["Self::new()"])];
}

/** Whether a constructor takes anything that converts to the shape, so that callers can pass `"text"` or a variant. */
function converts(shape: Shape): boolean {
  if (shape.heldAs !== undefined) return true;
  if (shape.kind !== "ref") return shape.kind === "string" || shape.kind === "any";
  const { kind } = withoutAlias(shape.type).definition;
  return shape.boxed || kind === "union" || kind === "wrapper";
}

function parameterType(shape: Shape): string {
  if (!converts(shape)) return typeOf(shape, OUTSIDE);
  return `impl Into<${isBoxed(shape) ? plainTypeOf(shape, OUTSIDE) : typeOf(shape, OUTSIDE)}>`;
}

function isBoxed(shape: Shape): boolean {
  return shape.kind === "ref" && shape.boxed;
}

function initialiser(field: Field): string {
  const { shape, initial } = field;
  const name = fieldName(field);
  if (field.required) {
    if (initial !== undefined) return `${name}: ${valueOf(shape, initial.value)}`;
    if (isBoxed(shape)) return `${name}: ${holdingOf(shape).decode(`${name}.into()`)}`;
    return converts(shape) ? `${name}: ${name}.into()` : name;
  }
  if (shape.kind === "nullable") {
    return `${name}: Maybe::${initial === undefined ? "Absent" : `Value(${valueOf(shape.inner, initial.value)})`}`;
  }
  return `${name}: ${initial === undefined ? "None" : `Some(${valueOf(shape, initial.value)})`}`;
}

function accessor(field: Field): Lines[] {
  const { shape, initial } = field;
  if (field.required || initial === undefined) return [];
  const stored = `self.${fieldName(field)}`;
  const inner = shape.kind === "nullable" ? shape.inner : shape;
  const owned = (inner.kind === "ref" ? isCopy(inner.type) : inner.kind !== "string") ? stored : `${stored}.clone()`;
  const fallback = valueOf(inner, initial.value);
  const [result, body] =
    shape.kind === "string" && shape.heldAs === undefined
      ? ["&str", `${stored}.as_deref().unwrap_or(${stringLiteral(String(initial.value))})`]
      : presenceOf(field) === "maybe"
        ? [typeOf(shape, OUTSIDE), `${owned}.or_if_absent(${fallback})`]
        : [typeOf(shape, OUTSIDE), `${owned}.${owned === stored ? "unwrap_or(" : "unwrap_or_else(|| "}${fallback})`];
  const name = field.words.join("_");
  return [
    [
      `/// \`${name}\`, or its default when it is left out.`,
      ...block(`pub fn ${name}_or_default(&self) -> ${result}`, [body]),
    ],
  ];
}

/** A type that converts to a shape, and the shape's value for a `value` of that type. */
type Source = [type: string, value: string];

/** What users would hand over for a shape. They need not box it, or wrap a secret. */
function sourcesOf(shape: Shape): Source[] {
  const plain: Source[] =
    shape.kind === "ref"
      ? [[UNALIASED.own(shape.type), shape.boxed ? "Box::new(value)" : "value"]]
      : [[plainTypeOf(shape, UNALIASED), "value"]];
  if (shape.kind === "string") plain.push(["&str", "value.to_owned()"]);
  if (shape.heldAs === undefined) return plain;
  const converted = plain.map(([type, value]): Source => [type, holdingOf(shape).decode(value)]);
  return [[typeOf(shape, UNALIASED), "value"], ...converted];
}

/** A conversion from each type that only one variant holds. */
function unionBlocks(type: NamedType, { variants }: UnionType): Lines[] {
  const sources = flatMap(variants, ({ name, shape }) =>
    shape.kind === "null"
      ? []
      : sourcesOf(shape).map(([source, value]): Source => [source, `Self::${identifier(name)}(${value})`]),
  );
  const holders = new Map([[OUTSIDE.own(type), 1]]);
  for (const [source] of sources) holders.set(source, (holders.get(source) ?? 0) + 1);
  return sources.filter(([source]) => holders.get(source) === 1).map(([source, value]) => from(source, type, value));
}

function enumBlocks(type: NamedType, { base, members, open }: EnumType): Lines[] {
  const text = base === "string";
  const pairs = members.map(({ name, value }) => [
    `Self::${identifier(name)}`,
    text ? stringLiteral(String(value)) : value,
  ]);
  const written = pairs.map(([variant, value]) => `${variant} => ${value},`);
  const { subject, pattern } = textMatch(members.length);
  const read = members.map(({ name, value }) => {
    const variant = `Self::${identifier(name)}`;
    return `${text ? pattern(String(value)) : value} => ${open ? variant : `Some(${variant})`},`;
  });
  const getter = text ? `as_str(&self) -> &${open ? "" : "'static "}str` : "value(&self) -> i64";
  const methods = inherent(type, [
    [
      "/// As it is written in JSON.",
      ...block(
        `pub fn ${getter}`,
        block("match self", open ? [...written, `Self::Unknown(value) => ${text ? "" : "*"}value,`] : written),
      ),
    ],
    [
      "/// The member that is written like this in JSON.",
      ...block(
        `pub fn from_value(value: ${text ? "&str" : "i64"}) -> ${open ? "Self" : "Option<Self>"}`,
        block(`match ${text ? subject("value") : "value"}`, [
          ...read,
          `_ => ${open ? `Self::Unknown(value${text ? ".to_owned()" : ""})` : "None"},`,
        ]),
      ),
    ],
  ]);
  if (!text) return [methods, ...display(type, "&self.value()")];
  return [
    methods,
    implement("AsRef<str>", type, "fn as_ref(&self) -> &str", ["self.as_str()"]),
    ...display(type, "self.as_str()"),
  ];
}

/** If a value of the shape is a secret: the type that it reveals, and how, from `held`. */
function revealing(shape: Shape, held: string): { type: string; value: string } | undefined {
  if (shape.heldAs?.kind === "secret") {
    const plain = shape.kind === "ref" ? OUTSIDE.own(shape.type) : plainTypeOf(shape, OUTSIDE);
    return { type: `&${plain}`, value: holdingOf(shape).encode(held) };
  }
  if (shape.kind === "nullable") {
    const inner = revealing(shape.inner, `${held}.as_ref()?`);
    return inner?.type.startsWith("&") ? { type: `Option<${inner.type}>`, value: `Some(${inner.value})` } : inner;
  }
  const definition = shape.kind === "ref" ? withoutAlias(shape.type).definition : undefined;
  return definition?.kind === "wrapper" ? revealing(definition.shape, `${held}.0`) : undefined;
}

function wrapperBlocks(type: NamedType, shape: Shape): Lines[] {
  const inner = typeOf(shape, OUTSIDE);
  const sources = new Map<string, string>([[typeOf(shape, UNALIASED), "value"], ...sourcesOf(shape)]);
  const isText = scalarOf(type) === "string";
  if (isText) sources.set("&str", "value.into()").set("String", sources.get("String") ?? "value.into()");
  const blocks = [...sources].map(([source, value]) => from(source, type, `Self(${value})`));

  const secret = revealing(shape, "self.0");
  if (secret !== undefined) {
    const reveal = block(`pub fn reveal(&self) -> ${secret.type}`, [secret.value]);
    const masked = implement("fmt::Display", type, FORMAT, [`f.pad("${MASK}")`]);
    return [...blocks, inherent(type, [["/// The secret itself.", ...reveal]]), masked];
  }
  if (isText) {
    blocks.push(inherent(type, [["/// The text.", ...block("pub fn as_str(&self) -> &str", ["self.0.as_str()"])]]));
  }
  if (scalarOf(type) !== undefined) blocks.push(...display(type, "&self.0"));
  // Through `Deref`, `to_string()` would print a private scalar. A `Display` that masks it would lose data in silence.
  const wouldShow =
    type.sensitive && shape.kind !== "nullable" && !/record|union|tuple|list|map/.test(structureOf(shape).kind);
  if (type.opaque || wouldShow) return blocks;
  return [
    ...blocks,
    block(`impl std::ops::Deref for ${OUTSIDE.own(type)}`, [
      `type Target = ${inner};`,
      "fn deref(&self) -> &Self::Target { &self.0 }",
    ]),
    implement("std::ops::DerefMut", type, "fn deref_mut(&mut self) -> &mut Self::Target", ["&mut self.0"]),
  ];
}
