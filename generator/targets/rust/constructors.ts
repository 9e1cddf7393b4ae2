import type { Field, Model, NamedType, RecordType, Shape } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { fieldName } from "./names.js";
import { preambleOf } from "./preamble.js";
import { holding, isBoxed, OUTSIDE, plainTypeOf, scopeHiding, storedFields, typeOf, valueOf } from "./shapes.js";
import { type Lines, listed, packed } from "./syntax.js";

/** More arguments than this are too easy to mix up, and Clippy's limit too. */
const MOST_POSITIONAL = 7;

/** The fields that the caller has to give. */
export function parametersOf(record: RecordType): Field[] {
  return storedFields(record).filter(({ required, initial }) => required && initial === undefined);
}

/** What `required.hbs` is given, if any record is built by name. */
export function requiredView({ types }: Model, hasSecrets: boolean): object | undefined {
  const byName = types.flatMap(({ name, definition }) => {
    const parameters = definition.kind === "record" ? parametersOf(definition) : [];
    return parameters.length > MOST_POSITIONAL ? [{ name, parameters }] : [];
  });
  if (byName.length === 0) return undefined;
  const names = byName.map(({ name }) => name);
  const { scope, imports } = scopeHiding(new Set(names), OUTSIDE.own, hasSecrets);
  const records = byName.map(({ name, parameters }) => ({
    name,
    fields: parameters.map((field) => `${fieldName(field)}: ${typeOf(field.shape, scope)}`),
  }));
  const uses = records.flatMap(({ fields }) => fields);
  const preamble = preambleOf({ names, uses, docs: [], enums: [] }, imports);
  return { ...preamble, imports: [...preamble.imports, "super::types"], records };
}

export function constructorOf({ name }: NamedType, record: RecordType): Lines {
  const fields = parametersOf(record);
  const isByName = fields.length > MOST_POSITIONAL;
  const parameters = isByName
    ? [`fields: super::required::${name}`]
    : fields.map((field) => `${fieldName(field)}: ${parameterType(field.shape)}`);
  const values = initialisers(record, isByName ? (field) => `fields.${fieldName(field)}` : argumentValue);
  const signature = listed(`new!(${name}(`, parameters, ") {", packed);
  return [...signature.slice(0, -1), ...listed(`${signature.at(-1)} `, values, " });", packed)];
}

/** The fields of the struct's literal. `given` has the values of the parameters. */
export function initialisers(record: RecordType, given: (field: Field) => string): string[] {
  const fields = storedFields(record).map((field) => {
    const [name, value] = [fieldName(field), initialValue(field) ?? given(field)];
    return name === value ? name : `${name}: ${value}`;
  });
  return record.extra === undefined ? fields : [...fields, "extra: Extra::new()"];
}

function initialValue({ shape, required, initial }: Field): string | undefined {
  if (required) return initial && valueOf(shape, initial.value);
  if (shape.kind !== "nullable") return initial === undefined ? "None" : `Some(${valueOf(shape, initial.value)})`;
  return `Maybe::${initial === undefined ? "Absent" : `Value(${valueOf(shape.inner, initial.value)})`}`;
}

/** Whether a constructor takes anything that converts to the shape, so that callers can pass `"text"` or a variant. */
function converts(shape: Shape): boolean {
  if (shape.heldAs !== undefined || shape.mapped !== undefined) return shape.heldAs !== undefined;
  if (shape.kind !== "ref") return shape.kind === "string" || shape.kind === "any";
  const { kind } = withoutAlias(shape.type).definition;
  return shape.boxed || kind === "union" || kind === "wrapper";
}

function parameterType(shape: Shape): string {
  if (!converts(shape)) return typeOf(shape, OUTSIDE);
  return `impl Into<${isBoxed(shape) ? plainTypeOf(shape, OUTSIDE) : typeOf(shape, OUTSIDE)}>`;
}

function argumentValue(field: Field): string {
  const { shape } = field;
  const value = converts(shape) ? `${fieldName(field)}.into()` : fieldName(field);
  return isBoxed(shape) ? holding(shape, value) : value;
}
