import { conjunctionOf, isSynthetic } from "../checks/conjunction.js";
import { declaredKeys, statedTypesOf, typesOf } from "../checks/inference.js";
import { noteOn } from "../checks/keywords/listed.js";
import { faultAt } from "../load/fault.js";
import { KINDS } from "../load/json.js";
import { remember } from "../load/memo.js";
import type { Schema } from "../load/schema.js";
import type { NamedType, Shape } from "../model/model.js";
import { fieldWords, memberNames } from "../model/naming.js";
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
    // Most types state theirs. Asking that first spares each variant of a union a look at all the other branches.
    if (statedTypesOf(conjunction) !== undefined) return [];
    const isUntyped = typesOf(conjunction).length === KINDS.length && declaredKeys(conjunction.parts).length > 0;
    // A base that is only written to be included takes its type from what includes it.
    if (!isUntyped || included.has(type.schemas[0]!)) return [];
    const message = `${type.name} has "properties" but no "type", so it is a record or any other JSON.`;
    return faultAt(headOf(homeOf([], type)), message, 'Add "type": "object".');
  });
};

export const nameClash: LintRule = ({ model }) =>
  model.types.flatMap((type) => {
    const { definition, name, wanted } = type;
    const clash = (schemas: Schema[], message: string, fix: string) =>
      faultAt(headOf(homeOf(schemas, type)), message, fix);
    const own = `The name ${wanted} is taken or disputed, so this type is called ${name}.`;
    const fields = definition.kind === "record" ? definition.fields : [];
    const members = definition.kind === "enum" ? definition.members : [];
    const { all } = conjunctionOf(type.schemas);
    const unnamed = members.filter(({ value }) => !all.some((part) => noteOn(part, value)?.name));
    return [
      ...(wanted === undefined ? [] : [clash([], own, 'Choose its name with "x-name".')]),
      ...namesakes(fields, ({ key }) => fieldWords([key])[0]!.join("")).map((group) =>
        clash(
          group.at(-1)!.schemas,
          `The keys ${listed(group.map(({ key }) => JSON.stringify(key)))} of ${name} want one name, so their fields are called ${listed(group.map(({ words }) => words.join("_")))}.`,
          "Spell the keys apart, if the wire format is yours to choose.",
        ),
      ),
      ...namesakes(unnamed, ({ value }) => memberNames([{ value }], false)[0]!.toLowerCase()).map((group) =>
        clash(
          [],
          `The members ${listed(group.map(({ value }) => JSON.stringify(value)))} of ${name} want one name, so they are called ${listed(group.map((member) => member.name))}.`,
          'Give each a "name" in "x-values".',
        ),
      ),
    ];
  });

/** The groups of items that would each get the same name if it stood alone. */
function namesakes<Item>(items: Item[], nameAlone: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) remember(groups, nameAlone(item), () => []).push(item);
  return [...groups.values()].filter(({ length }) => length > 1);
}

function listed(texts: string[]): string {
  return `${texts.slice(0, -1).join(", ")} and ${texts.at(-1)}`;
}
