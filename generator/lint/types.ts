import { conjunctionOf, isSynthetic } from "../checks/conjunction.js";
import { declaredKeys, statedTypesOf, typesOf } from "../checks/inference.js";
import { noteOn } from "../checks/keywords/listed.js";
import { type Place, faultAt, keyAt } from "../load/fault.js";
import { KINDS } from "../load/json.js";
import { groupBy } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import type { NamedType, Shape } from "../model/model.js";
import { fieldWords, memberNames } from "../model/naming.js";
import { layersOf, shapesIn, fieldsIn } from "../model/references.js";
import type { Findings, Subject } from "./rule.js";

/** Where a type is written, or the part of it that has these schemas. */
function homeOf(type: NamedType, schemas: Schema[] = []): Place {
  const home = [...type.schemas, ...schemas].findLast((schema) => !isSynthetic(schema)) ?? type.schemas[0]!;
  return keyAt(home.place);
}

export function* anyFallback({ model }: Subject): Findings {
  const fellBack = (shape: Shape): boolean =>
    layersOf(shape).some((layer) => layer.kind === "any" && layer.why === "fallback");
  const messageFor = (what: string): string => `No type describes ${what}, so it holds any JSON. It is still checked.`;
  const fix = "Give it one type of its own under the record's properties, or make the record a tagged union.";
  for (const type of model.types) {
    const { definition, name } = type;
    const fields = fieldsIn(type).filter(({ shape }) => fellBack(shape));
    for (const { key, schemas } of fields)
      yield faultAt(homeOf(type, schemas), messageFor(`${JSON.stringify(key)} of ${name}`), fix);
    if (fields.length === 0 && shapesIn(definition).some(fellBack))
      yield faultAt(homeOf(type), messageFor(`part of ${name}`), fix);
  }
}

export function* missingType({ model, contract }: Subject): Findings {
  const included = new Set(contract.schemas.flatMap(({ allOf = [] }) => allOf.flatMap(({ refs }) => refs ?? [])));
  for (const type of model.types) {
    const conjunction = conjunctionOf(type.schemas);
    // Most types state theirs. Asking that first spares each variant of a union a look at all the other branches.
    if (statedTypesOf(conjunction) !== undefined) continue;
    const isUntyped = typesOf(conjunction).length === KINDS.length && declaredKeys(conjunction.parts).length > 0;
    // A base that is only written to be included takes its type from what includes it.
    if (!isUntyped || included.has(type.schemas[0]!)) continue;
    const message = `${type.name} has "properties" but no "type", so it is a record or any other JSON.`;
    yield faultAt(homeOf(type), message, 'Add "type": "object".');
  }
}

export function* nameClash({ model }: Subject): Findings {
  for (const type of model.types) {
    const { definition, name, wanted } = type;
    if (wanted !== undefined) {
      const message = `The name ${wanted} is taken or disputed, so this type is called ${name}.`;
      yield faultAt(homeOf(type), message, 'Choose its name with "x-name".');
    }
    for (const group of namesakes(fieldsIn(type), ({ key }) => fieldWords([key])[0]!.join(""))) {
      const message = `The keys ${listed(group.map(({ key }) => JSON.stringify(key)))} of ${name} want one name, so their fields are called ${listed(group.map(({ words }) => words.join("_")))}.`;
      const fix = "Spell the keys apart, if the wire format is yours to choose.";
      yield faultAt(homeOf(type, group.at(-1)!.schemas), message, fix);
    }
    const members = definition.kind === "enum" ? definition.members : [];
    const { all } = conjunctionOf(type.schemas);
    const unnamed = members.filter(({ value }) => !all.some((part) => noteOn(part, value)?.name));
    for (const group of namesakes(unnamed, ({ value }) => memberNames([{ value }], false)[0]!.toLowerCase())) {
      const message = `The members ${listed(group.map(({ value }) => JSON.stringify(value)))} of ${name} want one name, so they are called ${listed(group.map((member) => member.name))}.`;
      yield faultAt(homeOf(type), message, 'Give each a "name" in "x-values".');
    }
  }
}

/** The groups of items that would each get the same name if it stood alone. */
function namesakes<Item>(items: Item[], nameAlone: (item: Item) => string): Item[][] {
  return [...groupBy(items, nameAlone).values()].filter(({ length }) => length > 1);
}

function listed(texts: string[]): string {
  return `${texts.slice(0, -1).join(", ")} and ${texts.at(-1)}`;
}
