import { rangeOfFormat } from "../../checks/keywords/numbers.js";
import { remember } from "../../load/maps.js";
import type { Mapping } from "../../model/model.js";
import { refuseSpelling, refuseConversion } from "../refusal.js";
import { type Scope, callRuntime, useFrom, useRuntime } from "./scope.js";
import { stringLiteral } from "./syntax.js";

/** A type that works by its name alone. `conversion` is the runtime's, if it needs one of its own. */
interface UsualType {
  name: string;
  holds(format: string): boolean;
  conversion?: string;
}

const USUAL: UsualType[] = [
  { name: "datetime.datetime", holds: (format) => format === "date-time", conversion: "DATE_TIME" },
  { name: "datetime.date", holds: (format) => format === "date", conversion: "DATE" },
  { name: "datetime.time", holds: (format) => format === "time", conversion: "TIME" },
  { name: "decimal.Decimal", holds: (format) => format === "decimal", conversion: "DECIMAL" },
  { name: "builtins.bytes", holds: (format) => format === "byte", conversion: "BYTES" },
  { name: "builtins.int", holds: (format) => rangeOfFormat(format) !== undefined, conversion: "INTEGER" },
  { name: "uuid.UUID", holds: (format) => format === "uuid" },
];

const BUILT_IN = /^(bool|bytearray|bytes|complex|float|int|str)$/;
const DOTTED = /^(\.*(?:[\p{ID_Start}_]\p{ID_Continue}*\.)+|\.+)([\p{ID_Start}_]\p{ID_Continue}*)$/u;

/** By its name, with or without the module. */
function usualOf(reference: string): UsualType | undefined {
  return USUAL.find(({ name }) => name === reference || name.split(".")[1] === reference);
}

function fullName(reference: string): string {
  return BUILT_IN.test(reference) ? `builtins.${reference}` : (usualOf(reference)?.name ?? reference);
}

/** A name of the user's is imported under one that holds its module, so that it clashes with nothing. */
function useName(scope: Scope, mapping: Mapping, reference: string): string {
  const [, path, name] = DOTTED.exec(fullName(reference)) ?? [];
  if (path === undefined || name === undefined)
    refuseSpelling(mapping, reference, "is not the full name of something in Python", "shop.money.Money");
  const module = path.replace(/(?<=[^.])\.$/, "");
  const isUsual = module === "builtins" || usualOf(reference) !== undefined;
  return useFrom(scope, module, name, isUsual ? undefined : `_${path.replaceAll(".", "_").replace(/^_+/, "")}${name}`);
}

export function useMappedType(scope: Scope, mapping: Mapping): string {
  return useName(scope, mapping, mapping.type);
}

/** What tells its values from others in a union. A type with JSON hooks may be an alias, which has no class. */
export function mappedClass(mapping: Mapping): string {
  if (mapping.decode === undefined && usualOf(mapping.type) === undefined) return "object";
  return fullName(mapping.type).replace(/^builtins\./, "");
}

/** The name of the runtime's `Conversion`. Without the user's functions, it goes straight from and to JSON. */
export function useConversion(scope: Scope, mapping: Mapping): string {
  const { from, type, decode, encode } = mapping;
  const usual = decode === undefined ? usualOf(type) : undefined;
  if (usual !== undefined && !usual.holds(from))
    refuseConversion(mapping, 'Name two functions, as "decode" and "encode".');
  if (usual?.conversion !== undefined) return useRuntime(scope, usual.conversion);
  const args = [stringLiteral(type.split(".").at(-1)!), useMappedType(scope, mapping)];
  const code =
    decode === undefined || encode === undefined
      ? callRuntime(scope, "by_hooks", ...args)
      : callRuntime(scope, "Conversion", ...args, useName(scope, mapping, decode), useName(scope, mapping, encode));
  return remember(scope.tables, code, () => `CONVERSION_${scope.tables.size + 1}`);
}
