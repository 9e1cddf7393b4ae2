import { separateRequests } from "./amendments/directions.js";
import { applyDiscriminators } from "./amendments/discriminators.js";
import { makeLenient } from "./amendments/lenient.js";
import { admitNull, implyTypes } from "./amendments/types.js";
import { type Contract, type Sources, writtenIn } from "./contract.js";
import { mergeCopies } from "./copies.js";
import { declaredAmong } from "./declared.js";
import { adoptParts, declare } from "./descriptions/declare.js";
import { isDescription, readDescription } from "./descriptions/index.js";
import { filesBehind } from "./descriptions/nodes.js";
import { dialectOf } from "./dialect.js";
import { FaultError } from "./fault.js";
import { pathForUri } from "./fetch.js";
import { isObject } from "./json.js";
import { linkReferences, resolveLoosely } from "./link.js";
import { dropSelfInclusions, loopFaults } from "./loops.js";
import { isMetaSchema } from "./meta-files.js";
import { misspellingFaults } from "./misspellings.js";
import type { Reader } from "./reader.js";
import { type Registry, readDocument } from "./registry.js";
import { type Draft, type Schema, writtenKeywords } from "./schema.js";
import { resolveDynamicScopes } from "./scopes.js";
import { mappingTargetsIn } from "./vendor.js";

/** From files to the schema graph: find the schemas, link them, and amend them. `draft` is for a file that names none. */
export function buildContract(sources: Sources, draft: Draft, reader: Reader): Contract {
  const { settings, files } = sources;
  const registry = createRegistry(sources, draft, reader);

  const descriptions = files.filter(isDescription).flatMap((file) => {
    const description = readDescription(file, registry);
    // What a description leads to is read as a part of it, and not as a schema in its own right.
    for (const part of filesBehind(file, registry))
      registry.described.set(part, description?.dialect ?? registry.dialect);
    return description ?? [];
  });
  for (const file of files) if (!registry.described.has(file)) readDocument(registry, file);
  const plain = declaredAmong(registry.schemas);
  const declarations = descriptions.map((description) => declare(registry, description));

  resolveDynamicScopes(
    registry,
    linkReferences(registry, () => reader.failed),
  );
  const mapped = linkMappings(registry);
  const parts = new Set([...registry.described.keys()].filter((file) => !isDescription(file)));
  const fromDescriptions = adoptParts(registry, declarations, parts, mapped);
  const written = writtenIn(files, registry.schemas);
  if (settings.lint["misspelt-keyword"] !== false) registry.faults.push(...misspellingFaults(written));

  const { schemas } = registry;
  const operations = declarations.flatMap((each) => each.operations);
  const bodies = [
    ...operations.flatMap((operation) => operation.bodies),
    ...declarations.flatMap(({ spare }) => spare),
  ];
  const declared =
    registry.faults.length > 0 ? [] : amend(registry, mergeCopies([...plain, ...fromDescriptions], schemas), bodies);
  dropSelfInclusions(schemas);
  const faults = [...registry.faults, ...loopFaults(schemas)];
  if (faults.length > 0) throw new FaultError(faults);
  const skipped = descriptions.flatMap((description) => description.skipped);
  const filesRead = reader.files().filter((file) => !isMetaSchema(file));
  return { ...sources, declared, schemas, filesRead, operations, bodies, skipped };
}

/** The schemas that discriminators lead to. Nothing else may refer to a parent's children, in files of their own. */
function linkMappings(registry: Registry): Schema[] {
  const found: Schema[] = [];
  // The list grows while it is read.
  for (const schema of registry.schemas) {
    for (const target of schema.isCopy ? [] : mappingTargetsIn(writtenKeywords(schema)))
      if (/[./#]/.test(target)) found.push(...[resolveLoosely(registry, schema, target) ?? []].flat());
  }
  return found;
}

/** Rewrites what OpenAPI and the contract's settings add to JSON Schema. Gives the declared schemas. */
function amend(registry: Registry, given: Schema[], bodies: Contract["bodies"]): Schema[] {
  const { schemas, settings, faults, described } = registry;
  const written = schemas.filter(({ isCopy }) => !isCopy);
  const declared = [...given];
  const resolve = (from: Schema, reference: string): Schema | undefined => resolveLoosely(registry, from, reference);
  const nullable = written.filter((schema) => {
    const keywords = writtenKeywords(schema);
    return keywords.nullable === true || (keywords["x-nullable"] === true && described.has(schema.place.file));
  });
  const discriminated = written.filter((schema) => {
    const { discriminator } = writtenKeywords(schema);
    return typeof discriminator === "string" || (isObject(discriminator) && "propertyName" in discriminator);
  });

  implyTypes(written.filter(({ place }) => settings.impliedTypes || described.has(place.file)));
  applyDiscriminators({ schemas, declared, faults, resolve }, discriminated);
  admitNull(schemas, nullable);
  const separated = separateRequests(schemas, declared, bodies);
  if (settings.lenient) makeLenient(schemas);
  return separated;
}

function createRegistry({ settings, files }: Sources, draft: Draft, reader: Reader): Registry {
  return {
    settings,
    dialect: dialectOf(draft),
    fetch(uri) {
      const path = pathForUri(uri, settings.remotes);
      return path === undefined ? files.find(({ value }) => isObject(value) && value.$id === uri) : reader.read(path);
    },
    graph: { synthesised: 0, reusable: new Map() },
    schemas: [],
    byPlace: new Map(),
    byUri: new Map(),
    resourceOf: new Map(),
    described: new Map(),
    holders: new Map(),
    references: [],
    faults: reader.faults,
  };
}
