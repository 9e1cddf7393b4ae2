import { components, isCycle, reaching } from "../../load/graph.js";
import type { Scalar } from "../../load/json.js";
import type { EnumType, Field, Model, NamedType, RecordType, Shape, Variant } from "../../model/model.js";
import { typesIn, variantsIn, withoutAlias } from "../../model/references.js";
import {
  type Printing,
  alternativesOf,
  literalType,
  printAnnotation,
  tupleAlternatives,
  typeName,
  unionOf,
} from "./annotations.js";
import { attributeOf, memberName } from "./names.js";
import { callRuntime, useFrom, useRuntime } from "./scope.js";
import { omittedAs } from "./storage.js";
import { WIDTH, block, docstring, floatLiteral, indent, literal, paragraphs, stringLiteral } from "./syntax.js";

export interface Declaration {
  /** The type that it is, or is a variant of. */
  type: NamedType;
  code: string;
}

export function isClass({ definition }: NamedType): boolean {
  return definition.kind === "record" || definition.kind === "enum";
}

/** The types that have to be declared before this one is evaluated. */
function needs(type: NamedType): NamedType[] {
  return isClass(type) ? [] : typesIn(type);
}

/** The declarations of `types.py`. An alias is evaluated where it stands, so each follows what it needs. */
export function printTypes(printing: Printing, { types }: Model): Declaration[] {
  const aliases = types.filter((type) => !isClass(type));
  const isWrapped = (variant: Variant): boolean => printing.storage.wrapped.has(variant);
  // Records and wrappers are declared after the aliases that don't lead to one, and before those that do.
  const dataclasses = types.filter((type) => type.definition.kind === "record" || variantsIn(type).some(isWrapped));
  const late = reaching(types, needs, dataclasses);
  const groups = components(aliases, (type) => needs(type).filter((each) => !isClass(each)));
  const printAliases = (isLate: boolean): Declaration[] =>
    groups
      .filter(([first]) => late.has(first!) === isLate)
      .flatMap((group) => {
        const cycle = isCycle(group, needs) ? group : [];
        return group.map((type) => ({ type, code: printAlias(printing, type, cycle) }));
      });
  return [
    ...types.flatMap((type) =>
      type.definition.kind === "enum" ? { type, code: printEnum(printing, type, type.definition) } : [],
    ),
    ...printAliases(false),
    ...types.flatMap((type) => [
      ...(type.definition.kind === "record" ? [{ type, code: printRecord(printing, type, type.definition) }] : []),
      ...variantsIn(type)
        .filter(isWrapped)
        .map((variant) => ({ type, code: printWrapper(printing, type, variant) })),
    ]),
    ...printAliases(true),
  ];
}

/** An opaque scalar, which a type checker tells from others of its kind. */
export function isNewType({ opaque, definition }: NamedType): boolean {
  if (!opaque || definition.kind !== "wrapper") return false;
  const { shape } = definition;
  const isScalar = (shape.kind === "string" || shape.kind === "integer" || shape.kind === "number") && !shape.literals;
  return isScalar && shape.heldAs === undefined && shape.mapped === undefined;
}

function printEnum(printing: Printing, type: NamedType, { base, members }: EnumType): string {
  const parent = useRuntime(printing.scope, base === "string" ? "StringEnum" : "IntegerEnum");
  const body = members.flatMap((member) => [
    `${memberName(member)} = ${literal(member.value)}`,
    ...docstring(member.notes),
  ]);
  return block(`class ${typeName(printing, type)}(${parent})`, paragraphs(docstring(type.notes), body)).join("\n");
}

/** Inside a class, the name of a field hides any other. */
function inside(printing: Printing, attributes: string[]): Printing {
  const has = (name: string): boolean => attributes.includes(name) || printing.scope.taken.has(name);
  return { ...printing, scope: { ...printing.scope, taken: { has } } };
}

function printDataclass(printing: Printing, head: string, options: string, doc: string[], body: string[]): string {
  const decorator = `@${useFrom(printing.scope, "dataclasses", "dataclass")}(${options}, repr=False, eq=False)`;
  return [decorator, ...block(`class ${head}`, paragraphs(doc, body))].join("\n");
}

function printRecord(outer: Printing, type: NamedType, { fields, extra }: RecordType): string {
  const printing = inside(outer, fields.map(attributeOf));
  const { scope } = printing;
  const body = fields.flatMap((field) => [printField(printing, field), ...docstring(field.notes)]);
  if (extra !== undefined) {
    const empty = `${useFrom(scope, "dataclasses", "field")}(default_factory=${useFrom(scope, "builtins", "dict")})`;
    body.push(
      `extra: ${printAnnotation(printing, { kind: "map", value: extra })} = ${empty}`,
      '"""Keys that the schema doesn\'t declare, written back unchanged."""',
    );
  }
  // Without a docstring, `dataclass` works one out, which takes longer than all else that it does.
  const doc = docstring(type.notes, `The contract's ${type.name}.`);
  const head = `${typeName(printing, type)}(${useRuntime(scope, "Record")})`;
  return printDataclass(outer, head, "slots=True, kw_only=True", doc, body);
}

function printField(printing: Printing, field: Field): string {
  const { scope } = printing;
  const omitted = field.required ? undefined : omittedAs(field);
  const absence = omitted === undefined ? [] : [omitted === "None" ? omitted : useRuntime(scope, "Absent")];
  const annotation = unionOf([...alternativesOf(printing, field.shape), ...absence]);
  const filled = field.fixed ?? field.initial;
  const initial =
    (filled && heldLiteral(printing, field.shape, filled.value)) ??
    (omitted === "ABSENT" ? useRuntime(scope, omitted) : omitted);
  const declared = `${attributeOf(field)}: ${annotation}`;
  if (initial === undefined) return declared;
  // A linter can't tell that what a call gives is safe to share.
  return `${declared} = ${initial.endsWith(")") ? `${useFrom(scope, "dataclasses", "field")}(default=${initial})` : initial}`;
}

/** The value as the shape holds it, if a literal can say that. */
function heldLiteral(printing: Printing, shape: Shape, value: Scalar): string | undefined {
  if (shape.mapped !== undefined) return undefined;
  if (shape.heldAs !== undefined) {
    const inner = heldLiteral(printing, { ...shape, heldAs: undefined }, value);
    return inner && callRuntime(printing.scope, "Secret", inner);
  }
  if (shape.kind === "nullable" && value !== null) return heldLiteral(printing, shape.inner, value);
  if (shape.kind === "number" && typeof value === "number") return floatLiteral(value);
  if (shape.kind !== "ref") return literal(value);
  const type = withoutAlias(shape.type);
  const { definition } = type;
  if (definition.kind === "wrapper") {
    const inner = heldLiteral(printing, definition.shape, value);
    return isNewType(type) ? `${typeName(printing, type)}(${inner})` : inner;
  }
  if (definition.kind !== "enum") return printing.storage.isBuilt(shape) ? undefined : literal(value);
  const member = definition.members.find((each) => each.value === value);
  return member === undefined ? literal(value) : `${typeName(printing, type)}.${memberName(member)}`;
}

function printWrapper(printing: Printing, union: NamedType, variant: Variant): string {
  const head = `${printing.names.wrappers.get(variant)}(${useRuntime(printing.scope, "Held")})`;
  const doc = docstring(variant.notes, `A variant of ${typeName(printing, union)}.`);
  return printDataclass(printing, head, "slots=True", doc, [`value: ${printAnnotation(printing, variant.shape)}`]);
}

function printAlias(printing: Printing, type: NamedType, cycle: NamedType[]): string {
  const { scope, names } = printing;
  const name = typeName(printing, type);
  const doc = docstring(type.notes);
  if (isNewType(type)) {
    const base = unionOf(alternativesOfType(printing, type));
    return [`${name} = ${useFrom(scope, "typing", "NewType")}(${stringLiteral(name)}, ${base})`, ...doc].join("\n");
  }
  const declare = (code: string): string => `${name}: ${useFrom(scope, "typing", "TypeAlias")} = ${code}`;
  const checked = (view: Printing): string => {
    const alternatives = alternativesOfType(view, type);
    if (type.definition.kind === "alias" && cycle.length === 0) return declare(alternatives[0]!);
    const marker = callRuntime(scope, "Checked", stringLiteral(withoutAlias(type).name));
    const annotated = useFrom(scope, "typing", "Annotated");
    const flat = declare(`${annotated}[${unionOf(alternatives)}, ${marker}]`);
    if (flat.length <= WIDTH) return flat;
    return [declare(`${annotated}[`), ...indent([`${unionOf(alternatives, "\n| ")},`, `${marker},`]), "]"].join("\n");
  };
  if (cycle.length === 0) return [checked(printing), ...doc].join("\n");

  // Only a type checker can follow an alias into itself.
  const inCycle = new Set(cycle.map((each) => names.types.get(each)));
  const refer = (each: string): string => (inCycle.has(each) ? useFrom(scope, "typing", "Any") : each);
  const exact = declare(stringLiteral(unionOf(alternativesOfType(printing, type))));
  return [
    ...block(`if ${useFrom(scope, "typing", "TYPE_CHECKING")}`, [exact, ...doc]),
    ...block("else", [checked({ ...printing, refer })]),
  ].join("\n");
}

function alternativesOfType(printing: Printing, { definition }: NamedType): string[] {
  switch (definition.kind) {
    case "union": {
      const constants = definition.variants.flatMap(({ form }) => (form?.kind === "constant" ? [form.value] : []));
      const others = definition.variants.flatMap((variant) => {
        const wrapper = printing.names.wrappers.get(variant);
        return wrapper ?? (variant.form?.kind === "constant" ? [] : alternativesOf(printing, variant.shape));
      });
      return [...(constants.length === 0 ? [] : [literalType(printing, constants)]), ...others];
    }
    case "tuple":
      return tupleAlternatives(printing, definition);
    case "wrapper":
      return alternativesOf(printing, definition.shape);
    case "alias":
      return [typeName(printing, definition.type)];
    case "record":
    case "enum":
      return [];
  }
}
