import { settle } from "../../checks/names.js";
import type { Model, NamedType, RecordType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { RESERVED_TYPE_NAMES } from "../../model/reserved.js";
import { deprecationTag, docComment } from "./comments.js";
import { entryName, lifecycleName, redactionName } from "./program.js";
import { schemaName } from "./schemas.js";
import { literal, objectLiteral, stringLiteral } from "./syntax.js";

/** The functions of one named type, for `index.hbs`. Those that it lacks are absent. */
export interface ApiView {
  name: string;
  entry: string;
  deprecation: string | undefined;
  parse: string;
  is: string;
  validate: string;
  encode: string;
  schema: string;
  jsonSchema: string;
  make?: { name: string; signature: string; initial: string };
  transition?: { name: string; lifecycle: string; state: string; context?: string };
  redact?: { name: string; rewrite: string };
}

/** The functions of a type, under the names of its alias. */
export interface AliasView {
  exports: string;
}

export interface ConstantView {
  name: string;
  doc: string[];
  code: string;
}

// prettier-ignore
const UNAVAILABLE = [
  "arguments", "await", "break", "case", "catch", "class", "const", "continue", "debugger", "default", "delete", "do",
  "else", "enum", "eval", "export", "exports", "extends", "false", "finally", "for", "function", "if", "implements",
  "import", "in", "instanceof", "interface", "let", "new", "null", "package", "private", "protected", "public",
  "require", "return", "static", "super", "switch", "this", "throw", "true", "try", "typeof", "undefined", "var", "void",
  "while", "with", "yield", "checks", "rt", "t", "schemas", "toDate", "withExtra",
];

const VERBS = ["parse", "is", "validate", "encode", "make", "transition", "redact"];

export function viewApi(model: Model): { api: ApiView[]; aliases: AliasView[]; constants: ConstantView[] } {
  const names = settleNames(model);
  const constants = model.constants.map(({ name, value, description }) => ({
    name: names.get(`constant ${name}`)!,
    doc: docComment(description === undefined ? {} : { description }),
    code: literal(value) + (typeof value === "object" && value !== null ? " as const" : ""),
  }));
  const nameOf = (type: NamedType, role: string): string => names.get(`${role} ${type.name}`)!;
  const aliases = model.types.filter(isPlainAlias).map((alias) => {
    const type = withoutAlias(alias);
    const roles = ["parse", "is", "validate", "encode", "schema"];
    if (type.definition.kind === "record") roles.push("make");
    if (type.redact) roles.push("redact");
    return { exports: roles.map((role) => `${nameOf(type, role)} as ${nameOf(alias, role)}`).join(", ") };
  });
  const own = model.types.filter((type) => !isPlainAlias(type));
  const api = own.map((type) => viewFunctions(type, (role) => nameOf(type, role)));
  return { api, aliases, constants };
}

function isPlainAlias({ definition, transition, notes }: NamedType): boolean {
  return definition.kind === "alias" && transition === undefined && notes.deprecated === undefined;
}

/** Types keep their names. Then come the author's constants, and last the names that are made from types. */
function settleNames(model: Model): Map<string, string> {
  const claims = [
    ...model.constants.map(({ name }) => ({
      names: [name, `${name}_CONSTANT`],
      rank: 0,
      identity: `constant ${name}`,
    })),
    ...model.types.flatMap(({ name }) => [
      ...VERBS.map((verb) => ({ names: [verb + name, `${verb}${name}Type`], rank: 1, identity: `${verb} ${name}` })),
      { names: [`${name}Schema`, `${name}StandardSchema`], rank: 1, identity: `schema ${name}` },
    ]),
  ];
  const settled = settle(claims, [
    ...UNAVAILABLE,
    ...RESERVED_TYPE_NAMES,
    ...(model.types.some(({ holdsSensitive }) => holdsSensitive) ? ["Secret"] : []),
    ...model.types.map(({ name }) => name),
    ...(model.compatible ? ["isCompatible"] : []),
    ...(model.hashes ? ["canonical", "sha256"] : []),
    ...(model.envelope ? ["migrate", "peekEnvelope"] : []),
  ]);
  return new Map(claims.map(({ identity }, index) => [identity, settled[index]!]));
}

function viewFunctions(type: NamedType, nameOf: (role: string) => string): ApiView {
  const { name, notes, transition } = type;
  const { definition } = withoutAlias(type);
  return {
    name,
    entry: entryName(type),
    deprecation: deprecationTag(notes),
    parse: nameOf("parse"),
    is: nameOf("is"),
    validate: nameOf("validate"),
    encode: nameOf("encode"),
    schema: nameOf("schema"),
    jsonSchema: schemaName(withoutAlias(type).name),
    ...(definition.kind === "record" && { make: { name: nameOf("make"), ...viewConstructor(name, definition) } }),
    ...(type.redact && { redact: { name: nameOf("redact"), rewrite: redactionName(type) } }),
    ...(transition && {
      transition: {
        name: nameOf("transition"),
        lifecycle: lifecycleName(type),
        state: stateType(transition.state),
        ...(transition.context && { context: transition.context.name }),
      },
    }),
  };
}

function viewConstructor(name: string, { fields }: RecordType): Omit<NonNullable<ApiView["make"]>, "name"> {
  const initial = fields.flatMap(({ key, shape, fixed, initial }): [string, string][] => {
    const filled = fixed ?? initial;
    return filled === undefined ? [] : [[key, heldLiteral(shape, literal(filled.value))]];
  });
  const keys = initial.map(([key]) => stringLiteral(key)).join(" | ");
  const isOptional = fields.every(
    (field) => !field.required || field.fixed !== undefined || field.initial !== undefined,
  );
  return {
    signature: `rt.${isOptional ? "MakeFromNothing" : "Make"}<t.${name}${keys && `, ${keys}`}>`,
    initial: objectLiteral(initial),
  };
}

function heldLiteral(shape: Shape, code: string): string {
  const definition = shape.kind === "ref" ? withoutAlias(shape.type).definition : undefined;
  const inner = shape.kind === "nullable" ? shape.inner : definition?.kind === "wrapper" ? definition.shape : undefined;
  const value = inner === undefined ? code : heldLiteral(inner, code);
  return shape.heldAs === undefined ? value : `new rt.Secret(${value})`;
}

function stateType(state: Shape): string {
  if (state.kind === "ref") return `t.${state.type.name}`;
  return (state.kind === "string" && state.literals?.map(stringLiteral).join(" | ")) || "string";
}
