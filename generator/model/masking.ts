import { type Conjunction, expand, groupsOf } from "../checks/conjunction.js";
import { kindsOf, namedFor } from "../checks/inference.js";
import { groupTagging } from "../checks/tags.js";
import { components, reachable, reaching } from "../load/graph.js";
import { type Kind, KINDS } from "../load/json.js";
import type { Schema } from "../load/schema.js";
import { inPlace, otherMembersOf, subschemas } from "../load/subschemas.js";
import type { Field, NamedType, RecordType, Shape, UnionType } from "./model.js";
import { typesIn } from "./references.js";
import type { Types } from "./types.js";

/** A place in a value, and the schemas that may apply there. */
interface Location {
  schemas: Schema[];
  /** Whether the types here belong to this place, so that masking them hides nothing elsewhere. */
  isOwn: boolean;
  /** Schemas that need no look: they are taken care of, or can't apply. */
  settled: Schema[];
}

/** What is masked whole, so that nothing of some marked schemas shows. */
export interface Masks {
  types: Set<NamedType>;
  fields: Set<Field>;
  /** The records whose undeclared keys are. */
  extras: Set<RecordType>;
}

/**
 * `x-sensitive` can also stand where it shapes nothing: under `then` or `contains`, or in a branch that didn't build the
 * value. This masks the nearest field or type around each such value, whether or not the condition holds.
 */
export function findMasks(
  { all, conjunctions }: Types,
  schemas: Schema[],
  isSensitive: (schema: Schema) => boolean,
): Masks {
  const marked = schemas.filter(isSensitive);
  const types = new Set(all.filter((type) => conjunctions.get(type)!.all.some(isSensitive)));
  const masks: Masks = { types, fields: new Set(), extras: new Set() };
  if (marked.length === 0) return masks;
  const holders = reaching(schemas, subschemas, marked);
  const answers = new Map<string, boolean>();

  /** Of the schemas that may apply to a value of one of `kinds`, those that lead to something sensitive. */
  const applying = ({ schemas: starts, settled }: Location, kinds: readonly Kind[]): Schema[] => {
    const matters = (schema: Schema): boolean =>
      holders.has(schema) && !settled.includes(schema) && kindsOf(expand(schema)).some((kind) => kinds.includes(kind));
    const next = (schema: Schema): Schema[] =>
      inPlace(schema).filter((child) => child !== schema.not && matters(child));
    return [...reachable(starts.filter(matters), next)];
  };

  /** Masks what it may, and says whether that is enough. */
  const covers = (shape: Shape, location: Location, kinds = kindsOfShape(shape)): boolean => {
    if (shape.kind === "null" || !location.schemas.some((schema) => holders.has(schema))) return true;
    if (shape.kind === "nullable") return covers(shape.inner, location);
    if (shape.kind === "ref") return coversUse(shape.type, location);
    const here = applying(location, kinds);

    if (here.some(isSensitive) || (kinds.includes("object") && here.some(hasSensitiveKeys))) return false;
    const items = kinds.includes("array") ? here.flatMap((schema) => itemsFrom(schema, 0)) : [];
    const members = kinds.includes("object") ? here.flatMap((schema) => membersBeside(schema, [])) : [];
    if (shape.kind === "list") return covers(shape.item, inside(location, items));
    if (shape.kind === "map") return covers(shape.value, inside(location, members));
    return ![...items, ...members].some((child) => holders.has(child));
  };

  const hasSensitiveKeys = ({ propertyNames }: Schema): boolean => holders.has(propertyNames!);

  /** A type has seen to its own schemas, which leaves those that one use of it adds. */
  const coversUse = (type: NamedType, location: Location): boolean => {
    const conjunction = conjunctions.get(type)!;
    const isOwn = location.isOwn && !type.declared;
    const settled = [...location.settled, ...conjunction.all, ...rivalsOf(conjunction, applying(location, KINDS))];
    const added = applying({ ...location, settled }, kindsOf(conjunction));
    if (types.has(type) || added.length === 0) return true;
    const key = `${type.name} ${isOwn} ${added.map(({ id }) => id).join()}`;
    if (!answers.has(key)) {
      answers.set(key, true);
      answers.set(key, coversType(type, { ...location, isOwn, settled }));
    }
    return answers.get(key)!;
  };

  const coversType = (type: NamedType, location: Location): boolean => {
    const isCovered = types.has(type) || coversDefinition(type, location);
    if (!isCovered && location.isOwn) types.add(type);
    return isCovered || location.isOwn;
  };

  const coversDefinition = (type: NamedType, location: Location): boolean => {
    const { definition } = type;
    if (definition.kind === "alias") return coversUse(definition.type, location);
    if (definition.kind === "wrapper") return covers(definition.shape, location);
    if (definition.kind === "union") return coversUnion(conjunctions.get(type)!, definition, location);
    const here = applying(location, kindsOf(conjunctions.get(type)!));
    if (here.some(isSensitive)) return false;
    if (definition.kind === "record") return coversRecord(definition, here, location);
    if (definition.kind === "enum") return true;
    const { items, rest } = definition;
    const itemsAt = (index: number): Schema[] =>
      here.flatMap((schema) => [schema.prefixItems?.[index] ?? schema.items ?? [], schema.contains ?? []].flat());
    const later = here.flatMap((schema) => itemsFrom(schema, items.length));
    return (
      items.every(({ shape }, index) => covers(shape, inside(location, itemsAt(index)))) &&
      (rest === undefined || covers(rest, inside(location, later)))
    );
  };

  const coversRecord = (record: RecordType, here: Schema[], location: Location): boolean => {
    const keys = record.fields.map(({ key }) => key);
    const others = here.flatMap((schema) => membersBeside(schema, keys));
    // Redaction leaves out undeclared keys anyway, so masking them costs little even in a shared type.
    if (record.extra !== undefined && (here.some(hasSensitiveKeys) || !covers(record.extra, inside(location, others))))
      masks.extras.add(record);
    return record.fields.every((field) => {
      const members = here.flatMap((schema) => {
        const named = namedFor(schema, field.key);
        const unevaluated = field.schemas.length === 0 ? schema.unevaluatedProperties : undefined;
        return named.length > 0 ? named : (schema.additionalProperties ?? unevaluated ?? []);
      });
      if (masks.fields.has(field) || covers(field.shape, inside(location, members))) return true;
      if (location.isOwn) masks.fields.add(field);
      return location.isOwn;
    });
  };

  const coversUnion = (whole: Conjunction, { variants, choice }: UnionType, location: Location): boolean => {
    const shapes = variants.map(({ shape }) => shape);
    const overlaps = choice !== undefined && whole.parts.some(({ anyOf }) => anyOf !== undefined);
    const claiming = choice?.claims.map(({ variant }) => variant) ?? [];
    const taken = shapes.flatMap((shape) =>
      shape.kind === "ref" ? kindsOf(conjunctions.get(shape.type)!) : shape.kind === "any" ? [] : kindsOfShape(shape),
    );
    return variants.every((variant) => {
      const { shape } = variant;
      // What a masked variant claims never reaches this one.
      const earlier = claiming.includes(variant) ? claiming.slice(0, claiming.indexOf(variant)) : claiming;
      const claimed = (overlaps ? earlier : variants).flatMap(({ shape: other }) =>
        other.kind === "ref" && types.has(other.type) ? marksClaimedBy(conjunctions.get(other.type)!) : [],
      );
      const kinds = shape.kind === "any" ? KINDS.filter((kind) => !taken.includes(kind)) : undefined;
      return covers(shape, { ...location, settled: [...location.settled, ...claimed] }, kinds);
    });
  };

  for (const type of components(all, typesIn).flat()) {
    const conjunction = conjunctions.get(type)!;
    const location = { schemas: conjunction.roots, isOwn: true, settled: [] };
    coversType(type, { ...location, settled: rivalsOf(conjunction, conjunction.all) });
  }
  return masks;
}

/** The marked schemas of a variant that have no values of another kind. */
function marksClaimedBy(variant: Conjunction): Schema[] {
  return variant.all.filter(
    (schema) =>
      schema.sensitive !== undefined && kindsOf(expand(schema)).every((kind) => kindsOf(variant).includes(kind)),
  );
}

function inside({ isOwn }: Location, schemas: Schema[]): Location {
  return { schemas, isOwn, settled: [] };
}

/** The branches of `owners` that no value of the conjunction can match, since it matches another. */
function rivalsOf({ all, chosen }: Conjunction, owners: Schema[]): Schema[] {
  return owners.flatMap(groupsOf).flatMap((group) => {
    if (group.keyword === "anyOf" && groupTagging(group)?.branches.length !== group.branches.length) return [];
    const isMatched = (branch: Schema): boolean =>
      expand(branch).parts.length > 0 && expand(branch).parts.every((part) => all.includes(part));
    const matched = chosen.get(group.key) ?? group.branches.find(isMatched);
    return matched === undefined ? [] : group.branches.filter((branch) => branch !== matched);
  });
}

function itemsFrom({ prefixItems = [], items, contains, unevaluatedItems }: Schema, index: number): Schema[] {
  return [...prefixItems.slice(index), items, contains, unevaluatedItems].filter((child) => child !== undefined);
}

/** What a schema says of the members that aren't among `keys`. */
function membersBeside(schema: Schema, keys: string[]): Schema[] {
  return [
    ...[...(schema.properties ?? [])].flatMap(([key, child]) => (keys.includes(key) ? [] : child)),
    ...otherMembersOf(schema),
    schema.unevaluatedProperties,
  ].filter((child) => child !== undefined);
}

function kindsOfShape({ kind }: Shape): readonly Kind[] {
  if (kind === "any" || kind === "ref" || kind === "nullable") return KINDS;
  return [kind === "integer" ? "number" : kind === "list" ? "array" : kind === "map" ? "object" : kind];
}
