import { type Input, isContainer, setMember } from "./json.js";

/** A schema of draft 2020-12. A function stands for a subschema, or under `$ref` gives the target by its name. */
export type SchemaPart = boolean | { readonly [keyword: string]: unknown };

type Keywords = Record<string, Input>;

const DRAFTS = new Map([
  ["draft-2020-12", "https://json-schema.org/draft/2020-12/schema"],
  ["draft-07", "http://json-schema.org/draft-07/schema#"],
]);

const DATA = ["const", "enum", "default", "examples", "required", "type", "dependentRequired"];
const MAPS = ["properties", "patternProperties", "dependentSchemas"];
const NOT_IN_DRAFT_7 = ["unevaluatedItems", "unevaluatedProperties", "minContains", "maxContains"];

/** A fresh schema that refers to nothing outside itself. Throws if the draft can't say what it does. */
export function schemaDocument(root: SchemaPart, target: string): Record<string, unknown> {
  if (!DRAFTS.has(target)) throw new Error(`The target must be "draft-2020-12" or "draft-07", not ${target}.`);
  const isOld = target === "draft-07";
  const folder = isOld ? "definitions" : "$defs";
  const referred = new Map<string, SchemaPart>();

  function refer(link: () => Record<string, SchemaPart>): string {
    const [variable, part] = Object.entries(link())[0]!;
    const name = variable.slice("$".length);
    referred.set(name, part);
    return `#/${folder}/${encodeURIComponent(name)}`;
  }

  function write(part: Input): Input {
    if (typeof part === "function") return write(part());
    if (Array.isArray(part)) return part.map(write);
    if (!isContainer(part)) return part;
    const keywords = mapValues(part, (value, keyword) => {
      if (keyword === "$ref") return refer(value);
      if (DATA.includes(keyword)) return copyOf(value);
      return MAPS.includes(keyword) ? mapValues(value, write) : write(value);
    });
    return isOld ? inDraft7(keywords) : keywords;
  }

  const written = write(root);
  const definitions = {};
  for (const [name, part] of referred) setMember(definitions, name, write(part));
  return {
    $schema: DRAFTS.get(target),
    ...(written === false ? { not: {} } : written),
    ...(referred.size > 0 && { [folder]: definitions }),
  };
}

function inDraft7(keywords: Keywords): Keywords {
  const missing = NOT_IN_DRAFT_7.find((keyword) => keyword in keywords);
  if (missing !== undefined) throw new Error(`Draft 7 has no ${missing}.`);
  const { $ref, prefixItems, items, dependentRequired, dependentSchemas, allOf = [], ...rest } = keywords;
  // Draft 7 ignores what stands beside a `$ref`.
  if ($ref !== undefined && Object.keys(keywords).length === 1) return keywords;
  const included = [
    ...($ref === undefined ? [] : [{ $ref }]),
    ...[dependentRequired, dependentSchemas].filter(Boolean).map((dependencies) => ({ dependencies })),
    ...allOf,
  ];
  return {
    ...rest,
    ...(prefixItems !== undefined && { items: prefixItems }),
    ...(items !== undefined && { [prefixItems === undefined ? "items" : "additionalItems"]: items }),
    ...(included.length > 0 && { allOf: included }),
  };
}

function mapValues(object: Keywords, change: (value: Input, key: string) => unknown): Keywords {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

function copyOf(value: Input): unknown {
  if (Array.isArray(value)) return value.map(copyOf);
  return isContainer(value) ? mapValues(value, copyOf) : value;
}
