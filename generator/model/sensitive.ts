import type { Schema } from "../load/schema.js";
import { findMasks } from "./masking.js";
import type { Messages } from "./messages.js";
import type { Field, NamedType, RecordType } from "./model.js";
import { fieldsIn, typesHolding, variantsIn, withoutAlias, withoutNull, referredBy } from "./references.js";
import type { Types } from "./types.js";

/** Marks what debug and log output must mask, whether it is secret or private. */
export function markSensitive(types: Types, schemas: Schema[]): void {
  const masks = findMasks(types, schemas, ({ sensitive }) => sensitive !== undefined);
  for (const type of masks.types) type.sensitive = true;
  for (const field of masks.fields) field.sensitive = true;
  const isSensitive = ({ sensitive, definition }: NamedType): boolean =>
    sensitive ||
    (definition.kind === "record" &&
      (masks.extras.has(definition) || definition.fields.some((field) => field.sensitive)));
  for (const record of recordsBeside(types.all, isSensitive).values()) record.sensitiveExtra = true;
  const isMasked = (type: NamedType): boolean =>
    isSensitive(type) || (type.definition.kind === "record" && type.definition.sensitiveExtra === true);
  for (const type of typesHolding(types.all, isMasked)) type.holdsSensitive = true;
}

/**
 * The open records whose undeclared keys may be as sensitive as what stands beside them, since a newer peer adds to what it
 * already sends: those that hold a marked type, and the unknown variants of unions that do.
 */
export function recordsBeside(types: NamedType[], isMarked: (type: NamedType) => boolean): Map<NamedType, RecordType> {
  const holders = [...typesHolding(types, isMarked)];
  const unknown = referredBy(holders.flatMap(variantsIn).flatMap((each) => (each.unknown ? each.shape : [])));
  const records = new Map<NamedType, RecordType>();
  for (const type of [...holders, ...unknown]) {
    if (type.definition.kind === "record" && type.definition.extra !== undefined) records.set(type, type.definition);
  }
  return records;
}

/** A message that failed may be of any type or version, so a key is safe only if no message masks it. */
export function peekableKeys({ root, tag, versionField, tags }: Messages): string[] | undefined {
  if (!withoutAlias(root).holdsSensitive) return undefined;
  const [safe, masked] = [new Set<string>(), new Set<string>()];
  for (const type of tags.keys()) {
    for (const field of fieldsIn(type)) {
      const isEnvelope = field.key === tag || field.key === versionField;
      ((type.sensitive && !isEnvelope) || isMasked(field) ? masked : safe).add(field.key);
    }
  }
  return [...new Set([tag, versionField, ...safe])].filter((key) => !masked.has(key)).sort();
}

/** Whether a string in this field may be sensitive. */
function isMasked({ sensitive, shape }: Field): boolean {
  const inner = withoutNull(shape);
  return sensitive || (inner.kind === "ref" && inner.type.holdsSensitive);
}
