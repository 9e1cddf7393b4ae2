import type { Scalar } from "../../load/json.js";
import { wrapperLayout, type Layout, type Member } from "./layout.js";
import { nameLocals, unexported, type Names } from "./names.js";
import { importsOf, type Storage } from "./storage.js";
import { KEYWORDS, PREDECLARED, quote } from "./syntax.js";

// Constructors, and the methods that offer a field's default.

/** With more required fields than this, a call is too easy to get wrong, so the record is only built by name. */
const MOST_PARAMETERS = 16;

export interface Constructor {
  name: string;
  summary: string;
  parameters: string;
  /** Those of the struct's literal. */
  fields: string;
  imports: string[];
}

export function constructorOf(name: string, layout: Layout, names: Names): Constructor | undefined {
  if (layout.kind === "holder" && layout.storage.kind === "secret") {
    const { inner } = layout.storage;
    const [parameters, fields] = [`value ${inner.name}`, `${names.secret.create}(value)`];
    return { name, summary: "wraps a value", parameters, fields, imports: importsOf([inner]) };
  }
  const members = "members" in layout ? layout.members : [];
  const asked = members.filter(({ presence, field }) => presence === "always" && field?.initial === undefined);
  if (asked.length > MOST_PARAMETERS) return undefined;
  const wanted = asked.map(({ words }) => unexported(words));
  const locals = nameLocals(wanted, [...KEYWORDS, ...PREDECLARED, "pointer"], "Value");
  const filled = members.filter(({ field }) => field?.initial);
  return {
    name,
    summary: `takes the required fields${filled.length > 0 ? ", and fills in the defaults" : ""}`,
    parameters: asked.map((member, index) => `${locals[index]} ${member.type}`).join(", "),
    fields: [
      ...asked.map((member, index) => `${member.name}: ${locals[index]}`),
      ...filled.map((member) => `${member.name}: ${initialOf(member, names)}`),
    ].join(", "),
    imports: importsOf(asked.map(({ storage }) => storage)),
  };
}

function initialOf({ presence, storage, field }: Member, names: Names): string {
  const value = literal(storage, field!.initial!.value, names);
  return presence === "maybe" ? `${names.helper.get("Some")}[${storage.name}](${value})` : value;
}

/**
 * What `WithDefaults` does for a record that is built by name. It can tell that a field is absent or that a string is
 * empty, but not whether a `false`, a zero or a null was meant.
 */
export function fillsOf(members: Member[], names: Names): { isUnset: string; assignment: string }[] {
  return members.flatMap((member) => {
    const { name, presence, storage, field } = member;
    if (field?.initial === undefined) return [];
    const isText = typeof field.initial.value === "string" && storage.kind !== "nullable";
    const isUnset = { maybe: `v.${name}.IsZero()`, nil: `v.${name} == nil`, always: `isZero(v.${name})` }[presence];
    return presence !== "always" || isText ? { isUnset, assignment: `v.${name} = ${initialOf(member, names)}` } : [];
  });
}

export function accessorOf({ name: field, storage, presence, field: source }: Member, name: string, names: Names) {
  const held = presence === "nil" && storage.kind === "pointer" ? storage.inner : storage;
  const fallback = literal(held, source!.initial!.value, names);
  const value = held === storage ? `v.${field}` : `*v.${field}`;
  return { name, field, type: held.name, fallback, maybe: presence === "maybe", value };
}

/** An expression that can be assigned to the storage. */
function literal(storage: Storage, value: Exclude<Scalar, null>, names: Names): string {
  if (storage.kind === "nullable") return literal(storage.inner, value, names);
  if (storage.kind === "pointer" || storage.kind === "secret") {
    const wrap = storage.kind === "pointer" ? "pointer" : names.secret.create;
    return `${wrap}[${storage.inner.name}](${literal(storage.inner, value, names)})`;
  }
  const plain = typeof value === "string" ? quote(value) : String(value);
  if (storage.kind !== "named") return plain;
  if (storage.type === undefined) return `${storage.name}{${Number(value) < 0}, ${Math.abs(Number(value))}}`;
  const { definition } = storage.type;
  if (definition.kind === "enum") {
    const member = definition.members.find((each) => each.value === value);
    return member === undefined ? plain : names.member.get(storage.type)!.get(member)!;
  }
  const layout = definition.kind === "wrapper" ? wrapperLayout(definition.shape, names) : undefined;
  if (layout?.kind !== "holder") return plain;
  return `${storage.name}{${layout.field}: ${literal(layout.storage, value, names)}}`;
}
