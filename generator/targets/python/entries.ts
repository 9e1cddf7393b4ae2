import type { Weight } from "../../checks/limits.js";
import type { Check, Stage } from "../../checks/plan.js";
import { refTo } from "../../model/catalogue.js";
import type { Model } from "../../model/model.js";
import { withoutAlias } from "../../model/references.js";
import { hasUsualStages, typesWithMappings } from "../queries.js";
import { type Printing, printAnnotation, typeName } from "./annotations.js";
import { codecName } from "./names.js";
import { readerOf } from "./readers.js";
import { type Scope, callRuntime, useCheck, useRuntime } from "./scope.js";
import { bracketed, keywords, literal, stringLiteral, tupleOf } from "./syntax.js";
import { isClass, isNewType } from "./types.js";
import { writerOf } from "./writers.js";

export const LIMITS = "LIMITS";

export function printLimits(scope: Scope, { maxBytes, limits }: Model): string {
  const weights = [...limits.weights].map(([key, weight]) => `${stringLiteral(key)}: ${printWeight(scope, weight)}`);
  const args = keywords({
    max_bytes: maxBytes,
    max_steps: limits.maxSteps,
    max_memory: limits.maxMemory,
    weighed_from: limits.weighedFrom,
    weights: bracketed("{", weights, "}"),
  });
  return bracketed(`${LIMITS} = ${useRuntime(scope, "Limits")}(`, args, ")");
}

function printWeight(scope: Scope, { bytes, levels, objectsOnly, table }: Weight): string {
  return callRuntime(scope, "Weight", bytes, levels, literal(objectsOnly), table);
}

export function printStages(scope: Scope, stages: Stage[]): string {
  return `[${stages.map(({ code, check }) => tupleOf([stringLiteral(code), useCheck(scope, check)])).join(", ")}]`;
}

/** The runtime's `Entry` for each type, and the statement that ties the type to it. */
export function printEntries(printing: Printing, { types }: Model): string[] {
  const { scope, names } = printing;
  const converting = typesWithMappings(types);
  const use = (check: Check | undefined): string | undefined => check && useCheck(scope, check);
  return types
    .filter((type) => withoutAlias(type) === type)
    .map((type) => {
      const { entry } = type;
      const parts = keywords({
        build: readerOf(printing, type),
        write: writerOf(printing, refTo(type)),
        stages: hasUsualStages(entry) ? undefined : printStages(scope, entry.stages),
        meter: use(entry.meter),
        rounding: use(entry.round),
        digits: use(entry.digits),
        weight: entry.weight && printWeight(scope, entry.weight),
        redaction: use(type.redact),
        converts: converting.has(type) ? "True" : undefined,
      });
      const name = codecName("entry", names, type);
      const generic = useRuntime(scope, "Entry");
      const head = `${name}: ${generic}[${printAnnotation(printing, refTo(type))}] = ${generic}(`;
      const isObject = isClass(type) || isNewType(type);
      return [
        bracketed(head, [LIMITS, useCheck(scope, entry.accept), ...parts], ")"),
        callRuntime(scope, "register", stringLiteral(type.name), name, ...(isObject ? [typeName(printing, type)] : [])),
      ].join("\n");
    });
}
