import { readJson, evaluateSchemas } from "../evaluate/index.js";
import type { Contract } from "../load/contract.js";
import { reachable } from "../load/graph.js";
import type { Json } from "../load/json.js";
import { FIELDS, keywordOf } from "../load/keywords.js";
import { remember } from "../load/maps.js";
import type { Schema } from "../load/schema.js";
import { subschemas, withSubschemas } from "../load/subschemas.js";
import type { NamedType } from "../model/model.js";
import { createAjvOpinion } from "./ajv.js";
import type { Job, Outcome, Subject } from "./trial.js";

/** What Tercet takes into account for a verdict, and plain JSON Schema doesn't. */
const EXTENSIONS = FIELDS.filter((field) => {
  const { vocabulary, role } = keywordOf(field);
  return field === "assertsFormat" || field === "lifecycle" || (vocabulary === "tercet" && role !== "annotation");
});

const ajvOpinions = new WeakMap<Subject, ReturnType<typeof createAjvOpinion>>();
const plainJudges = new WeakMap<Subject, ReturnType<typeof plainJudge>>();

/**
 * Whether Ajv objects to our verdict; `undefined` if it has no say. Ajv knows nothing of formats, versions, open enums
 * and rules. So where it differs from us on a schema that has those, it is held against our verdict without them, and
 * objects only if it differs from that too.
 */
export function ajvObjection({ subject, trial }: Job, outcome: Outcome): boolean | undefined {
  const read = readJson(trial.input, subject.model.maxBytes);
  if (!read.ok || ("code" in outcome && outcome.code === "limit_exceeded")) return undefined;
  // What a nullable union holds when it isn't null is a type with the union's own schemas, which allow `null`.
  if (read.value === null && !trial.type.declared) return undefined;
  const ajv = remember(ajvOpinions, subject, () => createAjvOpinion(subject.contract));
  const opinion = ajv(trial.type.schemas, read.value);
  if (opinion === undefined) return undefined;
  if (opinion === "encoded" in outcome) return false;
  // A variant's own type takes its branch, and doesn't ask whether another branch of the `oneOf` would too.
  if (!opinion && trial.type.schemas.slice(1).some(({ parent }) => parent?.keyword === "oneOf")) return undefined;
  if (subject.model.envelope === undefined && ![...reachable(trial.type.schemas, subschemas)].some(isExtended))
    return true;
  const plain = remember(plainJudges, subject, () => plainJudge(subject));
  return plain(trial.type, read.value) !== opinion;
}

function isExtended(schema: Schema): boolean {
  return EXTENSIONS.some((key) => schema[key]);
}

function plainJudge({ contract, types }: Subject): (type: NamedType, value: Json) => boolean {
  const copies = plainCopies(contract.schemas);
  const copyOf = (schema: Schema): Schema => copies.get(schema)!;
  const plain: Contract = {
    ...contract,
    settings: { ...contract.settings, envelope: undefined, formats: "annotate", migrations: [] },
    declared: contract.declared.map(copyOf),
    schemas: [...copies.values()],
  };
  const written = types.filter((type) => type.schemas.every((schema) => copies.has(schema)));
  const conjunctions = written.map((type) => type.schemas.map(copyOf));
  const verdicts = evaluateSchemas(plain, conjunctions);
  return (type, value) => verdicts[written.indexOf(type)]!(value);
}

/** The same graph, less everything by which Tercet decides a verdict differently from plain JSON Schema. */
function plainCopies(schemas: Schema[]): Map<Schema, Schema> {
  const copies = new Map(schemas.map((schema) => [schema, { ...schema }]));
  const copyOf = (schema: Schema): Schema => copies.get(schema) ?? schema;
  for (const copy of copies.values()) {
    const { parent, copiedFor } = copy;
    Object.assign(copy, withSubschemas(copy, copyOf));
    if (parent !== undefined) copy.parent = { ...parent, schema: copyOf(parent.schema) };
    if (copiedFor !== undefined) copy.copiedFor = copyOf(copiedFor);
    for (const key of EXTENSIONS) delete copy[key];
  }
  return copies;
}
