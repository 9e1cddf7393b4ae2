import { remember } from "../../load/maps.js";
import type { NamedType } from "../../model/model.js";
import { structureOf, withoutAlias } from "../../model/references.js";
import { sharedFields } from "../../model/shared-fields.js";
import { checkPointer } from "./checks.js";
import { accessorOf, constructorOf, fillsOf } from "./defaults.js";
import { METHODS, type GoType } from "./layout.js";
import { exported, nameLocals, type Names } from "./names.js";
import { importsOf, slotOf, storageOf, unboxed } from "./storage.js";
import { functionLines, quote, type ShortFunction } from "./syntax.js";

/** A type's place in a union, under one of the union's spellings. */
interface Membership {
  union: string;
  spelling: string;
  pointer: boolean;
}

/** The exported functions and methods of the types, as `api.hbs` places them. */
export function apiView(types: GoType[], names: Names): { types: object[]; aliases: string[]; imports: string[] } {
  const memberships = new Map<string, Membership[]>();
  for (const { name: union, origin, layout } of types) {
    for (const { name, pointer } of layout.kind === "union" ? layout.variants : []) {
      for (const spelling of names.respelt.has(origin!) ? [union, origin!.name] : [union])
        remember(memberships, name, (): Membership[] => []).push({ union, spelling, pointer });
    }
  }
  const concrete = types.filter(({ layout }) => layout.kind !== "alias");
  const views = concrete.map((type) => apiOf(type, memberships.get(type.name) ?? [], names));
  const constructed = new Set(views.map(({ create }) => create?.name));
  const aliases = types.flatMap(({ origin, layout }) =>
    [names.parse, names.create, names.redact, names.transition].flatMap((functions) => {
      const target = layout.kind === "alias" && functions.has(origin!) && functions.get(withoutAlias(origin!));
      const exists = target && (functions !== names.create || constructed.has(target));
      return exists ? `var ${functions.get(origin!)} = ${target}` : [];
    }),
  );
  return { types: views, aliases, imports: views.flatMap(({ imports }) => imports) };
}

function apiOf(type: GoType, unions: Membership[], names: Names) {
  const { name, layout, origin, printers } = type;
  const members = "members" in layout ? layout.members : [];
  const defaulted = members.filter(({ field }) => field?.initial !== undefined && !field.required);
  const wanted = [
    ...unions.map(({ spelling }) => `As${spelling}`),
    ...defaulted.map((each) => `${each.name}OrDefault`),
  ];
  const taken = [...members.map((member) => member.name), ...METHODS];
  const [withDefaults, ...methods] = nameLocals(["WithDefaults", ...wanted], taken, "Method");
  const conversions = unions.map(({ union, pointer }, index): ShortFunction => {
    return [`(v ${name}) ${methods[index]}() ${union}`, `return ${union}{${pointer ? "&v" : "v"}}`];
  });
  const markers = unions
    .filter(({ union, spelling }) => spelling === union)
    .map(({ union, pointer }): ShortFunction => [`(${pointer ? "*" : ""}${name}) is${union}()`]);
  const shared = origin?.definition.kind === "union" ? sharedFields(origin.definition) : [];
  const slots = shared.map(({ shape, required }) => slotOf(unboxed(shape), required, names));
  const getters = shared.map(({ key, words }, index): ShortFunction => {
    const held = slots[index]!.type;
    return [`(v ${name}) Get${exported(words)}() ${held}`, `return sharedField[${held}](&v, ${quote(key)})`];
  });
  const create = names.create.has(origin!) ? constructorOf(names.create.get(origin!)!, layout, names) : undefined;
  const state = origin?.transition && storageOf(origin.transition.state, names);
  return {
    name,
    parse: names.parse.get(origin!),
    create,
    withDefaults,
    fills: fillsOf(members, names),
    accessors: defaulted.map((member, index) => accessorOf(member, methods[unions.length + index]!, names)),
    methods: functionLines([
      ...(origin ? wireMethods(type) : variantMethods(type, methods[0]!)),
      ...conversions,
      ...getters,
      ...printers.map((printer) => printMethod(name, printer)),
      ...markers,
      [`(*${name}) form() *form`, `return &form${name}`],
    ]),
    members: layout.kind === "enum" ? [...names.member.get(origin!)!.values()].join(", ") : undefined,
    isOpen: layout.kind === "enum" && layout.definition.open,
    redact: origin?.redact && { name: names.redact.get(origin)!, check: checkPointer(origin.redact) },
    transition: state && transitionOf(origin, state.name, names),
    imports: [
      ...(create?.imports ?? []),
      ...importsOf([...slots.map(({ storage }) => storage), ...(state ? [state] : [])]),
      ...(printers.includes("Format") ? ['"fmt"'] : []),
      ...(printers.length > 0 ? ['"log/slog"'] : []),
    ],
  };
}

function wireMethods({ name, origin }: GoType): ShortFunction[] {
  const text: ShortFunction = [`(v *${name}) UnmarshalText(text []byte) error`, "return unmarshalText(text, v)"];
  return [
    [`(v ${name}) Validate() error`, "return v.form().validate(&v)"],
    [`(v ${name}) Encode() ([]byte, error)`, "return v.form().encode(&v)"],
    [`(v ${name}) MarshalJSON() ([]byte, error)`, "return v.form().marshal(&v)"],
    [`(v *${name}) UnmarshalJSON(data []byte) error`, "return unmarshal(data, v)"],
    ...(isText(origin!) ? [text] : []),
  ];
}

/** Whether it is a string, or a secret of one, and so can be the key of a map. */
function isText({ definition }: NamedType): boolean {
  if (definition.kind !== "wrapper") return definition.kind === "enum" && definition.base === "string";
  const { shape } = definition;
  const held = shape.kind === "ref" && shape.heldAs ? structureOf(shape) : shape;
  return held.kind === "enum" ? held.base === "string" : held.kind === "string";
}

/** A variant's own type goes through its union, unless `encoding/json` writes it as the contract does. */
function variantMethods({ name, layout, printers }: GoType, asUnion: string): ShortFunction[] {
  if (layout.kind === "defined" && layout.storage.kind === "scalar" && printers.length === 0) return [];
  return [[`(v ${name}) MarshalJSON() ([]byte, error)`, `return v.${asUnion}().MarshalJSON()`]];
}

function printMethod(name: string, printer: GoType["printers"][number]): ShortFunction {
  if (printer === "Format") return [`(v ${name}) Format(f fmt.State, _ rune)`, "fmt.Fprint(f, maskedOf(&v))"];
  if (printer === "LogValue") return [`(v ${name}) LogValue() slog.Value`, "return maskedOf(&v).logValue()"];
  return [`(v ${name}) ${printer}() string`, "return maskedOf(&v).String()"];
}

function transitionOf(type: NamedType, state: string, names: Names) {
  const { context, refuse, effects } = type.transition!;
  const checks = `${checkPointer(refuse)}, ${checkPointer(effects)}`;
  return { name: names.transition.get(type)!, state, context: context && names.type.get(context), checks };
}
