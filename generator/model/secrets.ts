import { byName, settle } from "../checks/names.js";
import { refTo } from "./catalogue.js";
import type { Masks } from "./masking.js";
import type { Definition, NamedType, RecordType, Shape } from "./model.js";
import { fieldsIn, mapShapes, withoutAlias } from "./references.js";
import { recordsBeside } from "./sensitive.js";
import type { Types } from "./types.js";

/**
 * Puts each secret in a wrapper, and gives all the types. The plan is finished by then, since it sees only JSON.
 *
 * A declared type is its own wrapper, so that parsing it gives one. A type that is written in place is wrapped where it is
 * held. A record that a tag or an envelope chooses keeps those keys in view, and has its other fields wrapped.
 */
export function holdSecrets(types: Types, masks: Masks): NamedType[] {
  if (masks.types.size + masks.fields.size + masks.extras.size === 0) return types.all;
  const inView = keysInView(types.all, masks.types);
  const isWhole = (type: NamedType): boolean =>
    masks.types.has(type) && !inView.has(type) && !(type.message && type.definition.kind === "union");
  const wrapsItself = (type: NamedType): boolean =>
    isWhole(type) && (type.declared || type.definition.kind === "wrapper");
  const wrapped = (shape: Shape): Shape => {
    if (shape.kind === "nullable") return { ...shape, inner: wrapped(shape.inner) };
    const isWrapper = shape.kind === "ref" && wrapsItself(withoutAlias(shape.type));
    return isWrapper || shape.kind === "null" ? shape : { ...shape, heldAs: { kind: "secret" } };
  };

  const isMarked = ({ definition }: NamedType): boolean =>
    definition.kind === "record" &&
    (masks.extras.has(definition) || definition.fields.some((field) => masks.fields.has(field)));
  for (const [type, record] of recordsBeside(types.all, (each) => masks.types.has(each) || isMarked(each))) {
    if (!isWhole(type)) record.extra = wrapped(record.extra!);
  }

  for (const type of types.all) {
    const { definition } = type;
    if (isWhole(type)) {
      if (definition.kind === "wrapper") definition.shape = wrapped(definition.shape);
      continue;
    }
    mapShapes(definition, (shape) =>
      shape.kind === "ref" && isWhole(withoutAlias(shape.type)) ? wrapped(shape) : shape,
    );
    for (const field of fieldsIn(type)) {
      const isHidden = masks.fields.has(field) || inView.get(type)?.has(field.key) === false;
      if (isHidden && field.fixed === undefined) field.shape = wrapped(field.shape);
    }
  }

  const toSplit = types.all.filter((type) => wrapsItself(type) && !isOnlyAName(type.definition));
  const names = settle(
    toSplit.map(({ name }) => ({ names: [`${name}Value`, `${name}Revealed`], rank: 0, identity: name })),
    types.all.map(({ name }) => name),
  );
  return [...types.all, ...toSplit.map((type, index) => split(type, names[index]!))].sort(byName);
}

function isOnlyAName({ kind }: Definition): boolean {
  return kind === "wrapper" || kind === "alias";
}

/** Moves a type's definition to a new type, and leaves it a wrapper of that. */
function split(type: NamedType, name: string): NamedType {
  const { source, schemas, definition, entry, redact } = type;
  const revealed: NamedType = {
    name,
    declared: false,
    schemas,
    source,
    notes: { description: `What ${type.name} reveals.` },
    definition,
    entry,
    opaque: false,
    sensitive: true,
    holdsSensitive: true,
    redact,
  };
  type.definition = { kind: "wrapper", shape: { ...refTo(revealed), heldAs: { kind: "secret" } } };
  return revealed;
}

/** For each secret record that a tagged union in view holds, or that is a message, the keys that must stay readable. */
function keysInView(types: NamedType[], secret: ReadonlySet<NamedType>): Map<NamedType, Set<string>> {
  const found = new Map<NamedType, Set<string>>();
  const show = (type: NamedType, key?: string): void => {
    if (!secret.has(type) || type.definition.kind !== "record") return;
    const keys = found.get(type) ?? new Set(filledKeys(type.definition));
    found.set(type, key === undefined ? keys : keys.add(key));
  };
  for (const type of types) {
    const { definition } = type;
    if (type.message) show(type);
    if (definition.kind !== "union" || definition.tag === undefined || (secret.has(type) && !type.message)) continue;
    for (const { shape } of definition.variants)
      if (shape.kind === "ref") show(withoutAlias(shape.type), definition.tag);
  }
  return found;
}

/** A message's tag and version, which the envelope fills in, and not the schema. */
function filledKeys({ fields }: RecordType): string[] {
  return fields
    .filter(({ initial, notes }) => initial !== undefined && notes.default === undefined)
    .map(({ key }) => key);
}
