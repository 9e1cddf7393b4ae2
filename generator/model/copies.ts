import { conjunctionOf } from "../checks/conjunction.js";
import { byBrevity } from "../checks/places.js";
import { components } from "../load/graph.js";
import { remember } from "../load/maps.js";
import type { Definition, Field, NamedType, Notes, Shape } from "./model.js";
import { typesIn, withoutAlias, shapesIn } from "./references.js";

/**
 * An inline type that holds and checks the same as another becomes an alias of it. Equal checks have been
 * given one name by now. What is sensitive or opaque stays apart, since there the place matters.
 */
export function mergeEqualTypes(types: NamedType[]): void {
  const classes = new Map<string, NamedType[]>();
  const classOf = new Map<NamedType, string>();
  const nameOfClass = (type: NamedType): string => classOf.get(withoutAlias(type)) ?? withoutAlias(type).name;

  const declared = new Map(
    types.filter((type) => type.declared && canMerge(type)).map((type) => [type.schemas[0]!, type]),
  );

  for (const type of components(types, typesIn).flat()) {
    if (!canMerge(type)) continue;
    const structure = structureText(type.definition, nameOfClass);
    // Where a value only narrows a declared type, that type holds it, and what holds the value checks the rest.
    const narrowed = (type.declared ? [] : conjunctionOf(type.schemas).all)
      .flatMap((schema) => declared.get(schema) ?? [])
      .find((base) => structureText(base.definition, nameOfClass) === structure);
    const key = `${(narrowed ?? type).entry.accept.name} ${structure}`;
    const members = remember(classes, key, (): NamedType[] => []);
    members.push(type);
    classOf.set(type, members[0]!.name);
  }
  for (const members of classes.values()) {
    const [kept, ...copies] = members.sort(
      (a, b) => Number(b.declared) - Number(a.declared) || byBrevity(a.name, b.name),
    );
    for (const copy of copies.filter(({ declared }) => !declared)) {
      copy.notes = { ...copy.notes, description: descriptionOfAlias(copy, kept!) };
      copy.definition = { kind: "alias", type: kept! };
      Object.assign(copy, { schemas: kept!.schemas, entry: kept!.entry, redact: kept!.redact });
    }
  }
}

function canMerge({ definition, holdsSensitive, opaque, message, transition }: NamedType): boolean {
  return definition.kind !== "alias" && !holdsSensitive && !opaque && !message && transition === undefined;
}

/** All of a definition that code depends on. */
function structureText(definition: Definition, nameOf: (type: NamedType) => string): string {
  const ofShape = (shape: Shape | undefined): unknown => {
    if (shape?.kind === "ref") return [nameOf(shape.type), shape.boxed];
    if (shape?.kind === "map") return { key: shape.key && nameOf(shape.key), value: ofShape(shape.value) };
    if (shape?.kind === "list") return { item: ofShape(shape.item) };
    return shape?.kind === "nullable" ? { inner: ofShape(shape.inner) } : shape;
  };
  const isDeprecated = ({ deprecated }: Notes): boolean => deprecated !== undefined;
  const ofField = ({ key, shape, required, fixed, initial, notes }: Field): unknown => {
    return [key, ofShape(shape), required, fixed, initial, isDeprecated(notes)];
  };
  const parts = (): unknown => {
    switch (definition.kind) {
      case "record":
        return [definition.fields.map(ofField), ofShape(definition.extra)];
      case "union":
        return definition.variants.map(({ name, shape, tags, form, notes }) => [
          name,
          ofShape(shape),
          tags,
          { ...form, whole: undefined },
          isDeprecated(notes),
        ]);
      case "enum":
        return [
          definition.open,
          definition.members.map(({ name, value, notes }) => [name, value, isDeprecated(notes)]),
        ];
      case "tuple":
        return [definition.items.map(({ shape, required }) => [ofShape(shape), required]), ofShape(definition.rest)];
      case "wrapper":
      case "alias":
        return shapesIn(definition).map(ofShape);
    }
  };
  return definition.kind + JSON.stringify(parts());
}

/** An alias has no members to document, so what its author said differently about them moves to its own comment. */
function descriptionOfAlias(copy: NamedType, kept: NamedType): string | undefined {
  const theirs = memberDescriptions(kept.definition);
  const differing = [...memberDescriptions(copy.definition)].flatMap(([label, text]) =>
    text === undefined || text === theirs.get(label) ? [] : [`- \`${label}\`: ${text.replace(/\s+/g, " ")}`],
  );
  return [copy.notes.description ?? "", differing.join("\n")].join("\n\n").trim() || undefined;
}

function memberDescriptions(definition: Definition): Map<string, string | undefined> {
  if (definition.kind === "record") return new Map(definition.fields.map(({ key, notes }) => [key, notes.description]));
  if (definition.kind !== "enum") return new Map();
  return new Map(definition.members.map(({ value, notes }) => [String(value), notes.description]));
}
