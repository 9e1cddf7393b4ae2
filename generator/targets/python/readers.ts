import { refTo } from "../../model/catalogue.js";
import type { Field, NamedType, RecordType, Shape, UnionType, Variant } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { type Printing, typeName } from "./annotations.js";
import { printCondition, printContest } from "./conditions.js";
import { useConversion } from "./mappings.js";
import { attributeOf, codecName } from "./names.js";
import { type Scope, callRuntime, untypedFunction, useFrom, useRuntime } from "./scope.js";
import { isSparse } from "./sparse.js";
import { omittedAs } from "./storage.js";
import { block, isName, stringLiteral, tupleOf } from "./syntax.js";

// A reader builds the value of valid JSON. The JSON is its own, so it keeps what needs no change, and takes the rest apart.

function isEnum(type: NamedType): boolean {
  return withoutAlias(type).definition.kind === "enum";
}

/** A function from the type's JSON to its value, unless they are the same. */
export function readerOf({ names, storage }: Printing, type: NamedType): string | undefined {
  if (isEnum(type)) return `${codecName("members_of", names, type)}.__getitem__`;
  return storage.isBuilt(refTo(type)) ? codecName("read", names, type) : undefined;
}

/** What `readerOf` refers to. */
export function printReader(printing: Printing, type: NamedType): string | undefined {
  const { scope } = printing;
  const { definition } = type;
  const name = readerOf(printing, type);
  if (name === undefined) return undefined;
  const define = (body: string[]): string => untypedFunction(scope, name, body);
  switch (definition.kind) {
    case "record":
      return define(readRecord(printing, type, definition));
    case "union":
      return define(printChoice(scope, definition, (variant) => readVariant(printing, variant)));
    case "wrapper":
      return define([`return ${read(printing, definition.shape, "value")}`]);
    case "tuple": {
      const each = (shape?: Shape): string =>
        shape && printing.storage.isBuilt(shape) ? readingFunction(printing, shape, 0) : "None";
      const readers = tupleOf(definition.items.map(({ shape }) => each(shape)));
      return define([`return ${callRuntime(scope, "tuple_of", "value", readers, each(definition.rest))}`]);
    }
    case "enum": {
      const args = [typeName(printing, type), ...(definition.open ? ["is_open=True"] : [])];
      return `${codecName("members_of", printing.names, type)} = ${callRuntime(scope, "members_of", ...args)}`;
    }
    case "alias":
      return undefined;
  }
}

/** A function from the shape's JSON to its value, which differ. */
function readingFunction(printing: Printing, shape: Shape, depth: number): string {
  if (shape.heldAs === undefined && shape.mapped === undefined) {
    if (shape.kind === "number") return "float";
    if (shape.kind === "ref") return readerOf(printing, shape.type)!;
  }
  const item = depth === 0 ? "item" : `item${depth + 1}`;
  return `lambda ${item}: ${read(printing, shape, item, depth + 1)}`;
}

/** `json` is evaluated once, unless it is a name. */
function read(printing: Printing, shape: Shape, json: string, depth = 0): string {
  const { scope, storage } = printing;
  if (!storage.isBuilt(shape)) return json;
  const inner = (of: Shape, code: string): string => read(printing, of, code, depth + 1);
  const suffix = depth === 0 ? "" : String(depth + 1);
  if (shape.heldAs !== undefined)
    return callRuntime(scope, "Secret", read(printing, { ...shape, heldAs: undefined }, json, depth));
  if (shape.mapped !== undefined) {
    const given =
      shape.mapped.decode === undefined ? json : read(printing, { ...shape, mapped: undefined }, json, depth);
    return `${useConversion(scope, shape.mapped)}.read(${given})`;
  }
  switch (shape.kind) {
    case "number":
      return `float(${json})`;
    case "list":
      return callRuntime(scope, "build_items", json, readingFunction(printing, shape.item, depth));
    case "map": {
      if (shape.key === undefined)
        return callRuntime(scope, "build_members", json, readingFunction(printing, shape.value, depth));
      const [key, item] = [`key${suffix}`, `item${suffix}`];
      return `{${inner(refTo(shape.key), key)}: ${inner(shape.value, item)} for ${key}, ${item} in ${json}.items()}`;
    }
    case "nullable": {
      const [first, name] = isName(json) ? [json, json] : [`(member := ${json})`, "member"];
      return `(None if ${first} is None else ${read(printing, shape.inner, name, depth)})`;
    }
    case "ref":
      if (isEnum(shape.type)) return `${codecName("members_of", printing.names, shape.type)}[${json}]`;
      return `${readerOf(printing, shape.type)}(${json})`;
    default:
      return json;
  }
}

/** It sets the fields itself, since passing them to `__init__` by name takes several times as long. */
function readRecord(printing: Printing, type: NamedType, definition: RecordType): string[] {
  const { scope } = printing;
  const record = `record: ${useFrom(scope, "typing", "Any")} = ${callRuntime(scope, "blank", typeName(printing, type))}`;
  return [record, ...(isSparse(definition.fields) ? fillSparse : fill)(printing, definition), "return record"];
}

function fill(printing: Printing, { fields, extra }: RecordType): string[] {
  const assignments = fields.map((field) => {
    const key = stringLiteral(field.key);
    const present = read(printing, field.shape, extra === undefined ? `value[${key}]` : `value.pop(${key})`);
    return assign(field, field.required ? present : `${present} if ${key} in value else ${omitted(printing, field)}`);
  });
  // An emptied `dict` keeps the room that the fields took.
  return extra === undefined ? assignments : [...assignments, assignExtra(printing, extra, "value or {}")];
}

function fillSparse(printing: Printing, { fields, extra }: RecordType): string[] {
  const optional = fields.filter(({ required }) => !required);
  const take = (field: Field): string =>
    assign(field, read(printing, field.shape, `value.pop(${stringLiteral(field.key)})`));
  const endIfEmpty = block("if not value", ["return record"]);
  return [
    ...optional.map((field) => assign(field, omitted(printing, field))),
    ...(extra === undefined ? [] : ["record.extra = {}"]),
    ...fields.filter(({ required }) => required).map(take),
    ...endIfEmpty,
    ...optional.flatMap((field) => block(`if ${stringLiteral(field.key)} in value`, [take(field), ...endIfEmpty])),
    ...(extra === undefined ? [] : [assignExtra(printing, extra, "value")]),
  ];
}

function assign(field: Field, code: string): string {
  return `record.${attributeOf(field)} = ${code}`;
}

function assignExtra(printing: Printing, shape: Shape, json: string): string {
  return `record.extra = ${read(printing, { kind: "map", value: shape }, json)}`;
}

function omitted({ scope }: Printing, field: Field): string {
  return omittedAs(field) === "None" ? "None" : useRuntime(scope, "ABSENT");
}

function readVariant(printing: Printing, variant: Variant): string {
  const { shape, form } = variant;
  if (form?.kind === "constant") return "value";
  let json = "value";
  if (form?.kind === "keyed") json = `value[${stringLiteral(form.key)}]`;
  if (form?.kind === "marked") json = callRuntime(printing.scope, "without", "value", stringLiteral(form.key));
  const [held, wrapper] = [read(printing, shape, json), printing.names.wrappers.get(variant)];
  return wrapper === undefined ? held : `${printing.refer(wrapper)}(${held})`;
}

/** Statements that return the result for the variant that holds the valid `value`. */
export function printChoice(scope: Scope, union: UnionType, resultOf: (variant: Variant) => string): string[] {
  const { tag, variants, choice } = union;
  const fallback = resultOf(choice?.otherwise ?? variants.at(-1)!);
  const claims =
    choice?.claims ??
    variants.slice(0, -1).map((variant) => ({ variant, test: { op: "among" as const, values: variant.tags! } }));
  const contest = choice?.contest ?? [];
  // Nothing is asked that could only lead to the fallback's result.
  const isDecided = contest.every(({ variant }) => resultOf(variant) === fallback);
  const last = isDecided ? claims.findLastIndex(({ variant }) => resultOf(variant) !== fallback) : claims.length;
  const asked = claims.slice(0, last + 1).flatMap(({ variant, test }) => {
    const { code } = printCondition(scope, test, choice === undefined ? "tag" : "value", true);
    return block(`if ${code}`, [`return ${resultOf(variant)}`]);
  });
  const winners = contest.flatMap(({ variant }, index) => block(`case ${index}`, [`return ${resultOf(variant)}`]));
  return [
    ...(choice === undefined && asked.length > 0 ? [`tag = value[${stringLiteral(tag!)}]`] : []),
    ...asked,
    ...(isDecided ? [] : block(`match ${printContest(scope, contest, "value")}`, winners)),
    `return ${fallback}`,
  ];
}
