import { conjunctionOf } from "../checks/conjunction.js";
import { mayApply } from "../checks/inference.js";
import { rangeOfFormat } from "../checks/keywords/numbers.js";
import { STRING_FORMATS } from "../checks/patterns/formats.js";
import { hashedFields } from "../checks/rules/hashed.js";
import { type Contract, type Output, settingAt } from "../load/contract.js";
import { type Fault, faultAt, within, keyAt } from "../load/fault.js";
import { reachable } from "../load/graph.js";
import { didYouMean } from "../load/suggest.js";
import type { Mapping, NamedType, Shape } from "./model.js";
import {
  fieldsIn,
  layersIn,
  layersOf,
  mapShapes,
  shapesIn,
  typesIn,
  variantsIn,
  withoutAlias,
  referredBy,
} from "./references.js";

/** Puts the types of an output's `types` in place of the contract's. Gives the faults of its entries. */
export function applyMappings(types: NamedType[], contract: Contract, output: Output): Fault[] {
  const place = settingAt(contract, "outputs", contract.settings.outputs.indexOf(output), "types");
  const mappings = Object.entries(output.types ?? {}).map(([from, given]): Mapping => {
    return { from, ...(typeof given === "string" ? { type: given } : given), place: within(place, from) };
  });
  const named = new Map(types.map((type) => [type.name, withoutAlias(type)]));
  const byFormat = new Map(mappings.map((mapping) => [mapping.from, mapping]));
  const byType = new Map(mappings.map((mapping) => [named.get(mapping.from), mapping]));

  const mapped = (shape: Shape): Shape => {
    const isText = shape.kind === "string" && shape.literals === undefined && !named.has(shape.format ?? "");
    const mapping =
      shape.kind === "ref" ? byType.get(withoutAlias(shape.type)) : isText ? byFormat.get(shape.format!) : undefined;
    return mapping === undefined ? shape : { ...shape, mapped: mapping };
  };
  for (const type of types) {
    // A marked variant writes its tag among the members of its record, so it needs the record itself.
    const marked = variantsIn(type).filter(({ form }) => form?.kind === "marked");
    const held = marked.map(({ shape }) => shape);
    mapShapes(type.definition, mapped);
    marked.forEach((variant, index) => (variant.shape = held[index]!));
  }
  for (const field of types.flatMap(fieldsIn)) if (mappingsIn([field.shape]).length > 0) field.initial = undefined;

  const formats = [...STRING_FORMATS.keys(), ...contract.schemas.flatMap(({ format }) => format ?? [])];
  const unknown = mappings.filter(({ from }) => !named.has(from) && !formats.includes(from));
  return [
    ...unknown.map(({ from, place: at }) =>
      faultAt(
        keyAt(at),
        `${JSON.stringify(from)} is neither a format nor a type of this contract.`,
        didYouMean(from, [...named.keys(), ...formats], 'Name a string format, such as "date-time", or a type.'),
      ),
    ),
    ...hashFaults(types),
  ];
}

/** The mappings that apply anywhere inside values of these shapes. */
function mappingsIn(shapes: Shape[]): Mapping[] {
  const layers = [...shapes.flatMap(layersOf), ...[...reachable(referredBy(shapes), typesIn)].flatMap(layersIn)];
  return layers.flatMap(({ mapped }) => mapped ?? []);
}

/** A hash is over the text as it was sent, and a time or a decimal may be written back another way. */
function hashFaults(types: NamedType[]): Fault[] {
  const faults = new Map<Mapping, Fault>();
  for (const { name, definition, schemas } of types) {
    for (const schema of mayApply(conjunctionOf(schemas))) {
      for (const { id, rule } of [...(schema.rules ?? []), ...(schema.lifecycle?.guards ?? [])]) {
        const keys = hashedFields(rule);
        if (keys.length === 0) continue;
        const fields = definition.kind === "record" && keys !== "all" ? definition.fields : undefined;
        const shapes =
          fields?.filter(({ key }) => keys.includes(key)).map(({ shape }) => shape) ?? shapesIn(definition);
        // An integer has only one spelling.
        for (const mapping of mappingsIn(shapes).filter(({ from }) => rangeOfFormat(from) === undefined)) {
          const message = `This type may respell a value that the rule "${id}" of ${name} hashes, which would break the hash.`;
          faults.set(
            mapping,
            faultAt(mapping.place, message, "Remove this entry, and convert the value where you use it."),
          );
        }
      }
    }
  }
  return [...faults.values()];
}
