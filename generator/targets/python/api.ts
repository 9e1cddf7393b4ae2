import { refTo } from "../../model/catalogue.js";
import type { Model, NamedType, Transition } from "../../model/model.js";
import { type Printing, printAnnotation } from "./annotations.js";
import { LIMITS, printStages } from "./entries.js";
import { ERRORS, codecName } from "./names.js";
import { type Scope, rankOf, useCheck, useFrom, usePattern, useRuntime } from "./scope.js";
import { bracketed, docstring, literal, stringLiteral, tupleOf } from "./syntax.js";

/** One function of `__init__.py`. */
interface FunctionView {
  name: string;
  parameters: string;
  result: string;
  doc: string;
  code: string;
}

export interface ApiView {
  constants: string[];
  functions: FunctionView[];
  exports: string;
}

const DATA = "data: bytes | str";
const RAISES = "Raises `ContractError`.";

/** What the package's own code imports is kept out of its interface. */
function hidden(scope: Scope, name: string): string {
  return useRuntime(scope, name, `_${name}`);
}

function inCodecs(scope: Scope, name: string): string {
  return `${useFrom(scope, ".", "_codecs")}.${name}`;
}

function entryOf({ scope, names }: Printing, type: NamedType): string {
  return inCodecs(scope, codecName("entry", names, type));
}

export function viewApi(printing: Printing, model: Model): ApiView {
  const { scope, names } = printing;
  const imported = [
    ...ERRORS.map((name) => useRuntime(scope, name, name)),
    ...[...names.helpers].map(([name, alias]) => useRuntime(scope, name, alias)),
    ...names.declared.map((name) => useFrom(scope, ".types", name, name)),
  ];
  const constants = model.constants.map((constant) => {
    const { value, description } = constant;
    const final = useFrom(scope, "typing", "Final");
    const any = typeof value === "object" && value !== null ? `[${useFrom(scope, "typing", "Any")}]` : "";
    const declaration = `${names.constants.get(constant)}: ${final}${any} = ${literal(value)}`;
    return [declaration, ...docstring({ description })].join("\n");
  });
  const functions = [
    ...contractFunctions(printing, model),
    ...model.types.flatMap((type) => functionsOf(printing, type)),
  ];
  const exported = [...imported, ...names.constants.values(), ...functions.map(({ name }) => name)];
  // The order that ruff asks of `__all__`.
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  exported.sort((a, b) => rankOf(a) - rankOf(b) || (padded(a) < padded(b) ? -1 : 1));
  return { constants, functions, exports: bracketed("__all__ = [", exported.map(stringLiteral), "]") };
}

function functionsOf(printing: Printing, type: NamedType): FunctionView[] {
  const { scope, names } = printing;
  const held = printAnnotation(printing, refTo(type));
  const method = (verb: string, parameters: string, result: string, doc: string): FunctionView => ({
    name: `${verb}_${names.stems.get(type)}`,
    parameters,
    result,
    doc: `${doc} ${RAISES}`,
    code: `${entryOf(printing, type)}.${verb}(${parameters.split(":")[0]})`,
  });
  const redaction = "Gives plain JSON without sensitive values and undeclared keys.";
  return [
    method("parse", DATA, held, "Reads and checks JSON."),
    method("validate", "value: object", held, "Checks a value, or its plain JSON, and gives a copy."),
    method("encode", `value: ${held}`, "str", "Checks, then writes canonical JSON."),
    ...(type.redact ? [method("redact", `value: ${held}`, useFrom(scope, "typing", "Any"), redaction)] : []),
    ...(type.transition ? [transitionOf(printing, type, type.transition)] : []),
  ];
}

function transitionOf(
  printing: Printing,
  type: NamedType,
  { state, context, refuse, effects }: Transition,
): FunctionView {
  const { scope, names } = printing;
  const held = printAnnotation(printing, refTo(type));
  const args = [entryOf(printing, type), tupleOf([useCheck(scope, refuse), useCheck(scope, effects)]), "value", "to"];
  const parameters = [`value: ${held}`, `to: ${printAnnotation(printing, state)}`];
  if (context !== undefined) {
    args.push(entryOf(printing, context), "context");
    parameters.push(`context: ${printAnnotation(printing, refTo(context))}`);
  }
  return {
    name: `transition_${names.stems.get(type)}`,
    parameters: parameters.join(", "),
    result: held,
    doc: `Gives a copy in the new state. ${RAISES}`,
    code: `${hidden(scope, "transition")}(${args.join(", ")})`,
  };
}

function contractFunctions(printing: Printing, { compatible, envelope, hashes, maxBytes }: Model): FunctionView[] {
  const { scope } = printing;
  const functions: FunctionView[] = [];
  const add = (name: string, parameters: string, result: string, doc: string, code: string): void =>
    void functions.push({ name, parameters, result, doc, code });
  if (compatible !== undefined) {
    const code = `bool(${usePattern(scope, compatible)}.matches(version))`;
    add("is_compatible", "version: str", "bool", "Whether the version is supported.", code);
  }
  if (envelope !== undefined) {
    const { root, peekable, migration } = envelope;
    const rewrites = `[${migration.rewrites.map((rewrite) => useCheck(scope, rewrite)).join(", ")}]`;
    const args = [entryOf(printing, root), printStages(scope, migration.gates), rewrites, "data"];
    const migrate = `${hidden(scope, "migrated")}(${args.join(", ")})`;
    const migrates = `Brings a message to the current version and parses it. ${RAISES}`;
    add("migrate", DATA, printAnnotation(printing, refTo(root)), migrates, migrate);
    const peek = `${hidden(scope, "peek")}(data, ${maxBytes}${peekable ? `, ${literal(peekable)}` : ""})`;
    const peeks = "The top-level strings, unchecked, without any that may be sensitive.";
    add("peek_envelope", DATA, "dict[str, str]", peeks, peek);
  }
  if (hashes) {
    const write = `${hidden(scope, "encode_any")}(${inCodecs(scope, LIMITS)}, value)`;
    add("canonical", "value: object", "str", `The canonical JSON of any value, as rules write it. ${RAISES}`, write);
    const hash = `${hidden(scope, "hash_of")}(text)`;
    add("sha256", "text: str", "str", "The SHA-256 of the text in hexadecimal, as rules make it.", hash);
  }
  return functions;
}
