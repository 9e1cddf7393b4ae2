import { conjunctionOf, isSynthetic } from "../checks/conjunction.js";
import { declaredKeys, typesOf } from "../checks/facts.js";
import { faultAt } from "../load/fault.js";
import { KINDS } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import type { NamedType, Shape } from "../model/model.js";
import { layersOf, shapesIn } from "../model/references.js";
import { type LintRule, headOf } from "./rule.js";

function homeOf(schemas: Schema[], type: NamedType): Schema {
  return [...type.schemas, ...schemas].findLast((schema) => !isSynthetic(schema)) ?? type.schemas[0]!;
}

export const anyFallback: LintRule = ({ model }) => {
  const fellBack = (shape: Shape): boolean =>
    layersOf(shape).some((layer) => layer.kind === "any" && layer.why === "fallback");
  const fix = "Give it one type of its own under the record's properties, or make the record a tagged union.";
  return model.types.flatMap((type) => {
    const { definition, name } = type;
    const fields = definition.kind === "record" ? definition.fields.filter(({ shape }) => fellBack(shape)) : [];
    const culprits = fields.map(({ key, schemas }) => ({ what: `${JSON.stringify(key)} of ${name}`, schemas }));
    if (culprits.length === 0 && shapesIn(definition).some(fellBack))
      culprits.push({ what: `part of ${name}`, schemas: [] });
    return culprits.map(({ what, schemas }) =>
      faultAt(
        headOf(homeOf(schemas, type)),
        `No type describes ${what}, so it holds any JSON. It is still checked.`,
        fix,
      ),
    );
  });
};

export const missingType: LintRule = ({ model, contract }) => {
  const included = new Set(contract.schemas.flatMap(({ allOf = [] }) => allOf.flatMap(({ refs }) => refs ?? [])));
  return model.types.flatMap((type) => {
    const conjunction = conjunctionOf(type.schemas);
    const isUntyped = typesOf(conjunction).length === KINDS.length && declaredKeys(conjunction.parts).length > 0;
    // A base that is only written to be included takes its type from what includes it.
    if (!isUntyped || included.has(type.schemas[0]!)) return [];
    const message = `${type.name} has "properties" but no "type", so it is a record or any other JSON.`;
    return faultAt(headOf(homeOf([], type)), message, 'Add "type": "object".');
  });
};

export const nameClash: LintRule = ({ model }) =>
  model.types
    .filter(({ wanted }) => wanted !== undefined)
    .map((type) =>
      faultAt(
        headOf(homeOf([], type)),
        `The name ${type.wanted} is taken or disputed, so this type is called ${type.name}.`,
        'Choose its name with "x-name".',
      ),
    );
