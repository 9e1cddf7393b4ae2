import type { Weight } from "../../checks/limits.js";
import type { Check, Stage } from "../../checks/plan.js";
import type { Model, NamedType } from "../../model/model.js";
import { layersOf, shapesIn, typesHolding, withoutAlias } from "../../model/references.js";
import { hasUsualStages } from "../queries.js";
import { type Printing, printAnnotation, typeName } from "./annotations.js";
import type { Names } from "./names.js";
import { readerOf } from "./readers.js";
import { type Scope, callRuntime, useCheck, useRuntime } from "./scope.js";
import { refTo } from "./storage.js";
import { bracketed, literal, stringLiteral, tupleOf } from "./syntax.js";
import { isNewType } from "./types.js";
import { writerOf } from "./writers.js";

export const LIMITS = "LIMITS";

export function entryName({ stems }: Names, type: NamedType): string {
  return `entry_${stems.get(withoutAlias(type))}`;
}

export function printLimits(scope: Scope, { maxBytes, limits }: Model): string {
  const weights = [...limits.weights].map(([key, weight]) => `${stringLiteral(key)}: ${printWeight(scope, weight)}`);
  const totals = [
    `max_bytes=${maxBytes}`,
    `max_steps=${limits.maxSteps}`,
    `max_memory=${limits.maxMemory}`,
    `weighed_from=${limits.weighedFrom}`,
  ];
  return bracketed(
    `${LIMITS} = ${useRuntime(scope, "Limits")}(`,
    [...totals, bracketed("weights={", weights, "}")],
    ")",
  );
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
  const converting = typesHolding(types, ({ definition }) =>
    shapesIn(definition)
      .flatMap(layersOf)
      .some(({ mapped }) => mapped !== undefined),
  );
  const use = (check: Check | undefined): string | undefined => check && useCheck(scope, check);
  return types
    .filter((type) => withoutAlias(type) === type)
    .map((type) => {
      const { entry, definition } = type;
      const parts = Object.entries({
        build: readerOf(printing, type),
        write: writerOf(printing, refTo(type)),
        stages: hasUsualStages(entry) ? undefined : printStages(scope, entry.stages),
        meter: use(entry.meter),
        rounding: use(entry.round),
        digits: use(entry.digits),
        weight: entry.weight && printWeight(scope, entry.weight),
        redaction: use(type.redact),
        converts: converting.has(type) ? "True" : undefined,
      }).flatMap(([key, code]) => (code === undefined ? [] : `${key}=${code}`));
      const name = entryName(names, type);
      const generic = useRuntime(scope, "Entry");
      const head = `${name}: ${generic}[${printAnnotation(printing, refTo(type))}] = ${generic}(`;
      const isObject = definition.kind === "record" || definition.kind === "enum" || isNewType(type);
      return [
        bracketed(head, [LIMITS, useCheck(scope, entry.accept), ...parts], ")"),
        callRuntime(scope, "register", stringLiteral(type.name), name, ...(isObject ? [typeName(printing, type)] : [])),
      ].join("\n");
    });
}
