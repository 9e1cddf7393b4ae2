import type { Scalar } from "../../load/json.js";
import { flatMap } from "../../load/lists.js";
import type { NamedType } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { markerOf } from "./declarations.js";
import { METHODS, wrapperLayout, type GoType, type Holder, type Layout, type Member } from "./layout.js";
import { nameLocals, unexported, type Names } from "./names.js";
import { goType, scalarOf, slotType, storageOf, type Storage } from "./storage.js";
import { KEYWORDS, quote } from "./syntax.js";

/** The exported functions and methods of one type, as `api.hbs` places them. */
export interface Api {
  name: string;
  /** The variable that holds the type's checks. A variant's own type has its union's. */
  entry: string;
  parse?: string;
  /** An alias shares its target's methods. */
  hasMethods: boolean;
  /** A variant's own type has `MarshalJSON` only if `encoding/json` would write it wrongly or unmasked. */
  marshals: boolean;
  /** It is a string, and so can be the key of a map. */
  isText: boolean;
  masked: boolean;
  printers: Record<string, boolean>;
  create?: { name: string; summary: string; parameters: string; assignments: string[] };
  accessors: { name: string; field: string; type: string; fallback: string; maybe: boolean; value: string }[];
  /** The members of an open enum. */
  known?: string;
  conversions: { name: string; union: string; value: string }[];
  redact?: { name: string; check: string };
  transition?: {
    name: string;
    state: string;
    context?: { type: string; entry: string };
    refuse: string;
    effects: string;
  };
}

/** A type's place in a union. */
export interface Membership {
  union: string;
  name: string;
  pointer: boolean;
}

export function membershipsOf(types: GoType[]): Membership[] {
  return types.flatMap(({ name: union, layout }) =>
    layout.kind === "union" ? layout.variants.map(({ name, pointer }) => ({ union, name, pointer })) : [],
  );
}

export function markerMethod({ union, name, pointer }: Membership): string {
  const head = `func (${pointer ? "*" : ""}${name}) ${markerOf(union)}()`;
  // gofmt breaks a function that doesn't fit in 100 columns.
  return head.length > 90 ? `${head} {\n}` : `${head} {}`;
}

export function entryName(type: NamedType): string {
  return `entry${withoutAlias(type).name}`;
}

/** `target` is the type itself, or what it is an alias of. */
export function apiOf(type: GoType, target: GoType, memberships: Membership[], names: Names): Api {
  const { name, layout, origin, printers } = type;
  const members = "members" in layout ? layout.members : [];
  const defaulted = members.filter(({ field }) => field?.initial !== undefined && !field.required);
  const methods = nameLocals(
    [...defaulted.map((member) => `${member.name}OrDefault`), ...memberships.map(({ union }) => `As${union}`)],
    [...members.map((member) => member.name), ...METHODS],
    "Method",
  );
  return {
    name,
    entry: entryName(origin ?? type.union!),
    hasMethods: origin !== undefined && layout.kind !== "alias",
    marshals: origin === undefined ? printers.length > 0 || !isPlainJson(layout) : layout.kind !== "alias",
    isText: origin !== undefined && isText(layout),
    masked: printers.length > 0,
    printers: Object.fromEntries(printers.map((printer) => [printer, true])),
    accessors: defaulted.map((member, index) => accessorOf(member, methods[index]!, names)),
    conversions: memberships.map(({ union, pointer }, index) => {
      return { name: methods[defaulted.length + index]!, union, value: pointer ? "&v" : "v" };
    }),
    known:
      layout.kind === "enum" && layout.definition.open
        ? [...names.member.get(origin!)!.values()].join(", ")
        : undefined,
    ...(origin && functionsOf(origin, target, names)),
  };
}

/** Whether `encoding/json` writes it as the contract does. It writes a nil slice or map as null. */
function isPlainJson(layout: Layout): boolean {
  return layout.kind === "defined" && layout.storage.kind === "scalar";
}

function isText(layout: Layout): boolean {
  if (!("storage" in layout)) return false;
  const json = layout.storage.kind === "converted" ? layout.storage.json : layout.storage;
  if (json !== layout.storage && json.kind === "named") return scalarOf(json) === "string";
  return json.kind === "scalar" && json.type === "string";
}

function functionsOf(type: NamedType, { layout }: GoType, names: Names): Partial<Api> {
  const { redact, transition } = type;
  const create = names.create.get(type);
  return {
    parse: names.parse.get(type),
    create:
      "members" in layout
        ? constructorOf(create!, layout.members, names)
        : layout.kind === "holder" && create !== undefined
          ? wrappingConstructor(create, layout)
          : undefined,
    redact: redact && { name: names.redact.get(type)!, check: `check${redact.name}` },
    transition: transition && {
      name: names.transition.get(type)!,
      state: goType(storageOf(transition.state, names)),
      context: transition.context && { type: transition.context.name, entry: entryName(transition.context) },
      refuse: `check${transition.refuse.name}`,
      effects: `check${transition.effects.name}`,
    },
  };
}

/** What the body of a constructor may mention. */
const IN_CONSTRUCTOR = [
  ...KEYWORDS,
  ..."v pointer true false any bool string float64".split(" "),
  ...[8, 16, 32, 64].flatMap((bits) => [`int${bits}`, `uint${bits}`]),
];

function constructorOf(name: string, members: Member[], names: Names): Api["create"] {
  const asked = members.filter(({ presence, field }) => presence === "always" && field?.initial === undefined);
  const wanted = asked.map(({ words }) => unexported(words));
  const parameters = new Map(nameLocals(wanted, IN_CONSTRUCTOR, "Value").map((local, index) => [asked[index]!, local]));
  const assignments = flatMap(members, (member) => {
    const initial = member.field?.initial;
    const value = initial === undefined ? parameters.get(member) : literal(member.storage, initial.value, names);
    if (value === undefined) return [];
    return [member.presence === "maybe" ? `v.${member.name}.Set(${value})` : `v.${member.name} = ${value}`];
  });
  return {
    name,
    summary: "takes the required fields, and fills in the defaults",
    parameters: asked.map((each) => `${parameters.get(each)} ${slotType(each)}`).join(", "),
    assignments,
  };
}

function wrappingConstructor(name: string, { field, storage }: Holder): Api["create"] {
  if (storage.kind !== "converted") return undefined;
  const assignments = [`v.${field} = ${storage.converter.decode("value")}`];
  return { name, summary: "wraps a value", parameters: `value ${goType(storage.json)}`, assignments };
}

function accessorOf({ name: field, storage, presence, field: source }: Member, name: string, names: Names) {
  const held = presence === "nil" && storage.kind === "pointer" ? storage.to : storage;
  const fallback = literal(held, source!.initial!.value, names);
  const value = held === storage ? `v.${field}` : `*v.${field}`;
  return { name, field, type: goType(held), fallback, maybe: presence === "maybe", value };
}

/** An expression that can be assigned to the storage. */
function literal(storage: Storage, value: Exclude<Scalar, null>, names: Names): string {
  if (storage.kind === "nullable") return literal(storage.inner, value, names);
  if (storage.kind === "pointer") return `pointer[${goType(storage.to)}](${literal(storage.to, value, names)})`;
  if (storage.kind === "converted")
    return storage.converter.decode(`${goType(storage.json)}(${literal(storage.json, value, names)})`);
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
